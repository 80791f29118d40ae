package postgres

import (
	"slices"

	"github.com/jackc/pgx/v5/pgconn"
)

// ChooseHost applies unless target_session_attrs has chosen. Among several hosts
// even a reader passes over a standby, which may lack the newest rows.
func ChooseHost(config *pgconn.Config, needsWrites bool) {
	isAnother := func(f *pgconn.FallbackConfig) bool { return f.Host != config.Host || f.Port != config.Port }
	switch {
	case config.ValidateConnect != nil:
	case needsWrites:
		config.ValidateConnect = pgconn.ValidateConnectTargetSessionAttrsReadWrite
	case slices.ContainsFunc(config.Fallbacks, isAnother):
		config.ValidateConnect = pgconn.ValidateConnectTargetSessionAttrsPrimary
	}
}
