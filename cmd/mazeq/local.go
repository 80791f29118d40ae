package main

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/mazeq/mazeq/internal/local"
	"github.com/mazeq/mazeq/internal/view/report"
)

func newLocalCommand(s *servers) *cobra.Command {
	return &cobra.Command{
		Use:   "local",
		Short: "Keep the local servers running, and print their URLs",
		Long: `Keep the local NATS and Postgres running until Ctrl-C, and print their URLs.

Other mazeq commands find them without the URLs, which are for psql, the nats
command and your own programs. They stay the same for one data folder.`,
		Example: `  mazeq local > local.env &
  . ./local.env && psql "$DATABASE_URL"`,
		Args: arguments(0, 0),
		RunE: s.using(func(ctx context.Context, _ []string) error {
			if err := s.attachLocal(ctx); err != nil {
				return err
			}
			if err := s.ensureQueue(ctx); err != nil {
				return err
			}
			printSecret("export NATS_URL=" + report.ShellWord(s.queueConfig.URL) + "\nexport DATABASE_URL=" + report.ShellWord(s.databaseURL))
			notice("the local servers are ready, with their data in " + s.dataDir)
			<-ctx.Done()
			return nil
		}),
	}
}

func newLocalHostCommand() *cobra.Command {
	return &cobra.Command{
		Use:    local.HostCommand + " FOLDER",
		Hidden: true,
		Args:   arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return local.Host(cmd.Context(), args[0], os.Stdout, report.Error)
		},
	}
}
