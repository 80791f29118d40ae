package db

import (
	"encoding/hex"
	"fmt"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
)

// Earlier describes the rows of a batch that are not the latest, so that a scan can leave
// them out: ranking a million takes many times as long as reading them. They are usually
// few, or all those of a grading. Under each grading it has their keys, or none if
// they are many, and then stands for all its rows, of which some may be the latest.
type Earlier map[string][]rowKey

type rowKey struct {
	ID     string `json:"id"`
	Digest string `json:"digest"`
}

const mostEarlier = 2000 // keys of one grading

func (e Earlier) add(grading, id string, digest [16]byte) {
	if keys, seen := e[grading]; len(keys) == mostEarlier {
		e[grading] = nil
	} else if !seen || keys != nil {
		e[grading] = append(keys, rowKey{id, hex.EncodeToString(digest[:])})
	}
}

// leftOut returns the conditions on mazeq.results that leave out all the earlier rows, and perhaps more.
func (e Earlier) leftOut(args *parameters) (sql string) {
	var keys []rowKey
	for _, grading := range slices.Sorted(maps.Keys(e)) {
		if keys = append(keys, e[grading]...); len(e[grading]) == 0 {
			sql += fmt.Sprintf(" AND grading IS DISTINCT FROM nullif(%s, '')::jsonb", args.add(grading))
		}
	}
	if keys != nil {
		list, _ := json.Marshal(keys) // Postgres gave the ids
		sql += fmt.Sprintf(" AND (id, digest) NOT IN (SELECT * FROM jsonb_to_recordset(%s::jsonb) AS k (id text, digest uuid))", args.add(string(list)))
	}
	return sql
}
