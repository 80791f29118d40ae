package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mazeq/mazeq/internal/gen"
)

// A generator writes the mazes that gen's flags ask for.
type generator struct {
	family, size string
	seed         uint64
	asJSON       bool

	maze   func(i int) (maze, family string)
	preset string // empty for the classic rules
}

func newGenCommand() *cobra.Command {
	var g generator
	count := 10
	cmd := &cobra.Command{
		Use:   "gen",
		Short: "Write seeded mazes, for trials and load tests",
		Long:  "Write seeded mazes, for trials and load tests.\n\n" + describeLevelFamilies(),
		Example: `  mazeq gen --family rooms --count 1 | mazeq solve --show
  mazeq gen --count 100000 --json | mazeq run -
  mazeq gen --family dungeon --size 24 --json | mazeq solve --analyze`,
		Args: arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := g.prepare(cmd.Flags().Changed("size")); err != nil {
				return err
			}
			return g.writeAll(cmd.Context(), count)
		},
	}
	cmd.Flags().StringVar(&g.family, "family", gen.Mixed, strings.Join(gen.Names(), ", ")+", or the first six in turn")
	cmd.Flags().Var(positiveInt(&count), "count", "how many mazes")
	cmd.Flags().StringVar(&g.size, "size", "50", "the side, or ROWSxCOLUMNS; for levels, see above")
	cmd.Flags().Uint64Var(&g.seed, "seed", 1, "the same seed gives the same mazes")
	cmd.Flags().BoolVar(&g.asJSON, "json", false, "write jobs as JSON Lines, with the family and seed in meta")
	return cmd
}

func describeLevelFamilies() string {
	text := "Families of levels need other rules than the classic, which --json writes into each job:"
	for _, f := range gen.LevelFamilies {
		text += fmt.Sprintf("\n  %-8s --rules %-11s --size counts %s (default %d)", f.Name, f.Preset, f.Counts, f.Usual)
	}
	return text
}

func (g *generator) prepare(sizeGiven bool) error {
	if levels := gen.FindLevelFamily(g.family); levels != nil {
		return g.prepareLevels(levels, sizeGiven)
	}
	height, width, err := parseSize(g.size)
	if err != nil {
		return err
	}
	series := gen.Series{Family: g.family, Height: height, Width: width, Seed: g.seed}
	g.maze = series.Maze
	return series.Validate()
}

func (g *generator) prepareLevels(levels *gen.LevelFamily, sizeGiven bool) error {
	size := levels.Usual
	if sizeGiven {
		size, _ = strconv.Atoi(g.size) // what is no number is 0, which the check refuses
	}
	if err := levels.CheckSize(size); err != nil {
		return fmt.Errorf("--size %q does not fit: %w", g.size, err)
	}
	g.preset = levels.Preset
	g.maze = func(i int) (string, string) { return levels.Level(size, g.seed, i), levels.Name }
	g.size = strconv.Itoa(size)
	return nil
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

func (g *generator) writeAll(ctx context.Context, count int) error {
	out := bufio.NewWriterSize(os.Stdout, 64<<10)
	for i := range count {
		if err := cmp.Or(g.write(out, i), context.Cause(ctx)); err != nil {
			return err
		}
	}
	return out.Flush()
}

// write relies on Go's quoting being JSON's for the symbols of the presets.
func (g *generator) write(out io.Writer, i int) (err error) {
	maze, family := g.maze(i)
	switch {
	case !g.asJSON:
		firstRow, _, _ := strings.Cut(maze, "\n")
		_, err = fmt.Fprintf(out, "%d %d\n%s\n", strings.Count(maze, "\n")+1, len(firstRow), maze)
	case g.preset == "":
		_, err = fmt.Fprintf(out, `{"id":"%s-%d-%d","maze":%q,"meta":{"generator":%[1]q,"seed":%[2]d}}`+"\n", family, g.seed, i+1, maze)
	default:
		_, err = fmt.Fprintf(out, `{"id":"%s-%d-%d","maze":%q,"rules":%q,"meta":{"generator":%[1]q,"seed":%[2]d,"size":%[6]s}}`+"\n",
			family, g.seed, i+1, maze, g.preset, g.size)
	}
	return err
}
