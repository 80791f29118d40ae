package main

import (
	"context"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/mazeq/mazeq/internal/view/report"
)

func newQueryCommand(s *servers) *cobra.Command {
	var formatName string
	var raw, failIfRows bool
	cmd := &cobra.Command{
		Use:   "query SQL",
		Short: "Run read-only SQL on the results",
		Long: `Run one read-only SQL statement, or read it from standard input if SQL is -.

mazeq.latest has the rows of the newest version of each id, mazeq.results those of
every version, and mazeq.batches a row per batch.`,
		Example: `  mazeq query "SELECT id, steps FROM mazeq.latest ORDER BY steps DESC NULLS LAST LIMIT 10"
  mazeq query --format csv "SELECT * FROM mazeq.batches" > batches.csv
  mazeq query --fail-if-rows "SELECT id FROM mazeq.latest WHERE batch = 'nightly' AND steps < 10"`,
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
			database, err := s.database(ctx)
			if err != nil {
				return err
			}
			rows, err := report.Query(ctx, database, string(sql), format, exactOutput())
			if err == nil && failIfRows && rows > 0 {
				notice("--fail-if-rows: the statement returned " + report.Count(rows, "row"))
				return errUnanswered
			}
			return err
		}),
	}
	cmd.Flags().StringVar(&formatName, "format", "table", "table, csv, or json for an object a line")
	cmd.Flags().BoolVar(&raw, "raw", false, "in CSV, do not put ' before text that a spreadsheet would run as a formula")
	cmd.Flags().BoolVar(&failIfRows, "fail-if-rows", false, "exit with 1 if the statement returns a row")
	return cmd
}
