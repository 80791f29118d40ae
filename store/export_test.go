package store

var (
	Own    = Result.own
	Public = public
)
