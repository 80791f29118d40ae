package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mazeq/mazeq/internal/gen"
)

func newGenCommand() *cobra.Command {
	var series gen.Series
	var size string
	var asJSON bool
	count := 10
	cmd := &cobra.Command{
		Use:   "gen",
		Short: "Write seeded mazes, for trials and load tests",
		Example: `  mazeq gen --family rooms --count 1 | mazeq solve --show
  mazeq gen --count 100000 --json | mazeq run -`,
		Args: arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if series.Height, series.Width, err = parseSize(size); err != nil {
				return err
			}
			if err := series.Validate(); err != nil {
				return err
			}
			return writeMazes(cmd.Context(), series, count, asJSON)
		},
	}
	cmd.Flags().StringVar(&series.Family, "family", gen.Mixed, strings.Join(gen.Families, ", ")+", or each in turn")
	cmd.Flags().Var(positiveInt(&count), "count", "how many mazes")
	cmd.Flags().StringVar(&size, "size", "50", "the side, or ROWSxCOLUMNS")
	cmd.Flags().Uint64Var(&series.Seed, "seed", 1, "the same seed gives the same mazes")
	cmd.Flags().BoolVar(&asJSON, "json", false, "write jobs as JSON Lines, with the family and seed in meta")
	return cmd
}

func parseSize(size string) (height, width int, err error) {
	rows, columns, both := strings.Cut(size, "x")
	if !both {
		columns = rows
	}
	height, rowsErr := strconv.Atoi(rows)
	width, columnsErr := strconv.Atoi(columns)
	if rowsErr != nil || columnsErr != nil {
		return 0, 0, fmt.Errorf("--size %q must be like 50 or 30x80", size)
	}
	return height, width, nil
}

func writeMazes(ctx context.Context, series gen.Series, count int, asJSON bool) error {
	out := bufio.NewWriterSize(os.Stdout, 64<<10)
	for i := range count {
		var err error
		if maze, family := series.Maze(i); asJSON {
			// Go's quoting is JSON's for the classic symbols.
			_, err = fmt.Fprintf(out, `{"id":"%s-%d-%d","maze":%q,"meta":{"generator":%[1]q,"seed":%[2]d}}`+"\n", family, series.Seed, i+1, maze)
		} else {
			_, err = fmt.Fprintf(out, "%d %d\n%s\n", series.Height, series.Width, maze)
		}
		if err := cmp.Or(err, context.Cause(ctx)); err != nil {
			return err
		}
	}
	return out.Flush()
}
