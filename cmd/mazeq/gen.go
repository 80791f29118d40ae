package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/mazeq/mazeq/internal/gen"
	"github.com/mazeq/mazeq/internal/gen/sift"
	"github.com/mazeq/mazeq/internal/job"
)

// A generator writes the mazes that gen's flags ask for.
type generator struct {
	wanted       orderFlags
	family, size string
	keys         int
	seed         uint64
	asJSON       bool

	maze  func(i int) string
	rules string // as JSON; empty for the classic ones
	meta  string // the members that the family adds
}

func newGenCommand() *cobra.Command {
	var g generator
	cmd := &cobra.Command{
		Use:   "gen",
		Short: "Write seeded mazes, for benchmarks, trials and load tests",
		Long: `Write seeded mazes, for benchmarks, trials and load tests.

A quest is from 3×3 up, can be won, and needs each of its --keys. For quests, and
with --steps or --only for any family, the mazes are distinct and meta has their
steps. If too few can be found, gen says what it did find and exits with 2.

` + describeLevelFamilies(),
		Example: `  mazeq gen --family rooms --count 1 | mazeq solve --show
  mazeq gen --family quest --size 9 --keys 2 --steps 20-40 --count 500 --json
  mazeq gen --count 100000 --json | mazeq run -
  mazeq gen --family dungeon --size 24 --only losable --json | mazeq solve --analyze`,
		Args: arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error { return g.run(cmd.Context(), cmd.Flags()) },
	}
	cmd.Flags().StringVar(&g.family, "family", gen.Mixed, strings.Join(gen.Names(), ", ")+", or mixed for the first six in turn")
	cmd.Flags().StringVar(&g.size, "size", "50", "the side, or ROWSxCOLUMNS; for levels, see above")
	cmd.Flags().IntVar(&g.keys, "keys", 1, "how many kinds of key a quest needs, from 0 to 6")
	cmd.Flags().Uint64Var(&g.seed, "seed", 1, "the same seed gives the same mazes")
	cmd.Flags().BoolVar(&g.asJSON, "json", false, "write jobs as JSON Lines, with the family and seed in meta")
	g.wanted.add(cmd.Flags())
	return cmd
}

func describeLevelFamilies() string {
	text := "Families of levels need other rules than the classic, which --json writes into each job:"
	for _, f := range gen.LevelFamilies {
		text += fmt.Sprintf("\n  %-8s --size counts %s (default %d); %s", f.Name, f.Counts, f.Usual, strings.Join(f.Flags(), " "))
	}
	return text
}

func (g *generator) run(ctx context.Context, flags *pflag.FlagSet) error {
	order, err := g.wanted.order()
	if err != nil {
		return err
	}
	if err := g.prepare(flags, order.Steps); err != nil {
		return err
	}
	out, progress := bufio.NewWriterSize(os.Stdout, 64<<10), newMeter("made")
	defer progress.close()
	if order.Only == "" && g.family != gen.QuestFamily {
		return g.writeAll(ctx, out, progress)
	}
	return g.writeSifted(ctx, out, progress, order)
}

// writeAll solves nothing. In a pipe it is the next command that takes the time, and shows it.
func (g *generator) writeAll(ctx context.Context, out *bufio.Writer, progress *meter) error {
	info, err := os.Stdout.Stat()
	quiet := err != nil || info.Mode()&os.ModeNamedPipe != 0 || isTerminal(os.Stdout)
	for i := range g.wanted.count {
		if err := cmp.Or(g.write(out, i, g.maze(i), g.meta), context.Cause(ctx)); err != nil {
			return err
		}
		if !quiet {
			progress.show(int64(i+1), int64(g.wanted.count))
		}
	}
	return out.Flush()
}

func (g *generator) writeSifted(ctx context.Context, out *bufio.Writer, progress *meter, order sift.Order) error {
	rules, err := job.ParseRules(cmp.Or(g.rules, `"classic"`))
	if err != nil {
		return err
	}
	order.Solver = rules.Solver
	written, quiet := int64(0), isTerminal(os.Stdout)
	return order.Fill(ctx, g.maze, func(found sift.Find) error {
		if written++; !quiet {
			progress.show(written, int64(g.wanted.count))
		}
		steps := "null"
		if found.Steps >= 0 {
			steps = strconv.Itoa(found.Steps)
		}
		return cmp.Or(g.write(out, found.Number, found.Maze, g.meta+`,"steps":`+steps), out.Flush()) // the next may be long in coming
	})
}

func (g *generator) prepare(flags *pflag.FlagSet, steps sift.Range) error {
	if flags.Changed("keys") && g.family != gen.QuestFamily {
		return errors.New("--keys is for --family quest")
	}
	if levels := gen.FindLevelFamily(g.family); levels != nil {
		return g.prepareLevels(levels, flags.Changed("size"))
	}
	height, width, err := parseSize(g.size)
	if err != nil {
		return err
	}
	if g.family == gen.QuestFamily {
		quest := gen.Quest{Height: height, Width: width, Keys: g.keys, Aim: steps.High, Seed: g.seed}
		g.maze, g.meta = quest.Maze, `,"keys":`+strconv.Itoa(g.keys)
		return quest.Validate()
	}
	series := gen.Series{Family: g.family, Height: height, Width: width, Seed: g.seed}
	g.maze = func(i int) string {
		maze, _ := series.Maze(i)
		return maze
	}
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
	g.maze = func(i int) string { return levels.Level(size, g.seed, i) }
	g.rules, g.meta = sift.JSONOf(levels), `,"size":`+strconv.Itoa(size)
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

// write relies on Go's quoting being JSON's for the symbols of the presets.
func (g *generator) write(out io.Writer, i int, maze, meta string) (err error) {
	if !g.asJSON {
		firstRow, _, _ := strings.Cut(maze, "\n")
		_, err = fmt.Fprintf(out, "%d %d\n%s\n", strings.Count(maze, "\n")+1, len(firstRow), maze)
		return err
	}
	rules := ""
	if g.rules != "" {
		rules = `,"rules":` + g.rules
	}
	_, err = fmt.Fprintf(out, `{"id":"%s-%d-%d","maze":%q%s,"meta":{"generator":%[1]q,"seed":%[2]d%[6]s}}`+"\n",
		gen.FamilyOf(g.family, i), g.seed, i+1, maze, rules, meta)
	return err
}
