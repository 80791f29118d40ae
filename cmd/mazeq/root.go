package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/mazeq/mazeq/internal/version"
)

func newRootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "mazeq",
		Short: "Solve key-and-door mazes in bulk, and query the results with SQL",
		Long: `mazeq solves key-and-door mazes in bulk, and keeps the results in Postgres.
By default 0 is the start, 1 an exit, # wall and . floor, and the keys a-f open
the doors A-F. --rules gives other symbols and mechanics.

With no NATS_URL or DATABASE_URL set, it runs both servers for you. Most
flags can also be set as MAZEQ_<FLAG>, such as MAZEQ_DATA_DIR.

Exit status: 0 if every maze was answered, 1 if some were invalid or failed or
a --fail flag found its fault, and 2 if the command could not run.`,
		Example: `  mazeq run levels/
  mazeq query "SELECT id, reason FROM mazeq.latest WHERE status = 'unsolvable'"
  mazeq solve < input.txt`,
		Version:           version.Get(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error { return applyEnvironment(cmd.Flags()) },
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	s := new(servers)
	s.addFlags(root.PersistentFlags())
	addGroup(root, "Solve mazes:", newRunCommand(s), newSolveCommand(), newQueryCommand(s), newGenCommand())
	addGroup(root, "Audit and mend levels:", newShowCommand(s), newServeCommand(s), newReportCommand(s), newCompareCommand(s), newFixCommand())
	addGroup(root, "Grade answers:", newScoreCommand(s))
	addGroup(root, "Scale out:", newSubmitCommand(s), newWorkerCommand(s), newStatusCommand(s), newWaitCommand(s), newCancelCommand(s),
		newRetryCommand(s), newDeleteCommand(s), newLocalCommand(s), newMigrateCommand(s), newLocalHostCommand())
	return root
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, command := range commands {
		command.GroupID = title
		root.AddCommand(command)
	}
}

// commandLineOnly marks a flag that has no MAZEQ_<FLAG> variable.
const commandLineOnly = "command-line-only"

// keepFromEnvironment is for flags whose variable may hold a value that is meant
// for another command.
func keepFromEnvironment(flags *pflag.FlagSet, names ...string) {
	for _, name := range names {
		cobra.CheckErr(flags.SetAnnotation(name, commandLineOnly, []string{"true"}))
	}
}

// applyEnvironment gives each flag that was left out its MAZEQ_<FLAG> variable.
func applyEnvironment(flags *pflag.FlagSet) (err error) {
	flags.VisitAll(func(f *pflag.Flag) {
		name := "MAZEQ_" + strings.ToUpper(strings.ReplaceAll(f.Name, "-", "_"))
		if value := os.Getenv(name); value != "" && !f.Changed && f.Name != "help" && f.Annotations[commandLineOnly] == nil {
			if setErr := flags.Set(f.Name, value); setErr != nil {
				err = errors.Join(err, fmt.Errorf("%s: %w", name, setErr))
			}
		}
	})
	return err
}

// arguments checks their number, and shows the command's form if it is wrong.
// most is -1 for no limit.
func arguments(fewest, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < fewest:
			return fmt.Errorf("too few arguments; the form is: mazeq %s", cmd.Use)
		case most >= 0 && len(args) > most:
			return fmt.Errorf("too many arguments; the form is: mazeq %s", cmd.Use)
		}
		return nil
	}
}
