package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/spf13/cobra"

	"github.com/mazeq/mazeq/internal/report"
)

func newQueryCommand(s *servers) *cobra.Command {
	var formatName string
	var raw bool
	cmd := &cobra.Command{
		Use:   "query SQL",
		Short: "Run read-only SQL on the results",
		Long: `Run one read-only SQL statement, or read it from standard input if SQL is -.

mazeq.results has a row per job, and mazeq.batches a row per batch.`,
		Example: `  mazeq query "SELECT id, steps FROM mazeq.results ORDER BY steps DESC NULLS LAST LIMIT 10"
  mazeq query --format csv "SELECT * FROM mazeq.batches" > batches.csv`,
		Args: arguments(1, 1),
		RunE: s.using(func(ctx context.Context, args []string) error {
			format, err := report.NewFormat(formatName, raw)
			if err != nil {
				return err
			}
			sql := []byte(args[0])
			if args[0] == "-" {
				if sql, err = io.ReadAll(os.Stdin); err != nil {
					return err
				}
			}
			pool, err := s.pool(ctx)
			if err != nil {
				return err
			}
			err = report.Query(ctx, pool, string(sql), format, exactOutput())
			if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && refusal.Hint != "" {
				return fmt.Errorf("%w\n%s", err, refusal.Hint)
			}
			return err
		}),
	}
	cmd.Flags().StringVar(&formatName, "format", "table", "table, csv, or json for an object a line")
	cmd.Flags().BoolVar(&raw, "raw", false, "in CSV, do not put ' before text that a spreadsheet would run as a formula")
	return cmd
}
