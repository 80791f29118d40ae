package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/mazeq/mazeq/internal/view/report"
	"github.com/mazeq/mazeq/internal/view/web"
)

func newReportCommand(s *servers) *cobra.Command {
	var file, by string
	cmd := &cobra.Command{
		Use:   "report BATCH -o FILE.html",
		Short: "Write a batch as one web page that needs no server and no network",
		Long: `Write a batch as one web page that needs no server and no network.

It has the summary and the levels that most need attention, whose routes can be
played. It stays under 10 MB, and says how many results it leaves out.`,
		Example: "  mazeq report nightly -o nightly.html",
		Args:    arguments(1, 1),
		RunE: s.using(func(ctx context.Context, args []string) error {
			if file == "" {
				return errors.New("name the file to write; the form is: mazeq report BATCH -o FILE.html")
			}
			database, err := s.database(ctx)
			if err != nil {
				return err
			}
			var shown, leftOut int64
			err = writeWhole(file, func(w io.Writer) (err error) {
				shown, leftOut, err = web.New(database, nil).WriteReport(ctx, w, args[0], by)
				return err
			})
			if err == nil {
				notice(fmt.Sprintf("the report has %s, and leaves out %s", report.Count(shown, "result"), humanize.Comma(leftOut)))
			}
			return err
		}),
	}
	cmd.Flags().StringVarP(&file, "output", "o", "", "the `file` to write, or - for standard output")
	cmd.Flags().StringVar(&by, "by", "", "split the scores of the answers by `NAME`, a column or a field such as meta.model")
	keepFromEnvironment(cmd.Flags(), "output")
	return cmd
}
