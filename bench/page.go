package main

import (
	"bufio"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

// page times status and the pages of serve over a million results, each page with
// all its thumbnails, and the report of that batch.
func (b *bench) page() {
	s := b.startServers()
	defer s.close()
	run(b.command(b.mazeq, "run", "--batch", "large", b.generate("corridors", 4096, 1)))
	s.storeMillion("big")
	s.checkpoint()
	rows := []string{"\tfirst round\tmedian", s.timeStatus("big")}

	server, site, token := b.serve()
	defer stop(server)

	var middle, digest, large string
	check(s.db.QueryRow(b.ctx, "SELECT id, digest::text, (SELECT id FROM mazeq.results WHERE batch = 'large') AS large FROM mazeq.results WHERE batch = 'big' AND id >= '5' ORDER BY id LIMIT 1").
		Scan(&middle, &digest, &large))
	for _, c := range [][2]string{
		{"the batches", ""},
		{"the batch", "batch?name=big"},
		{"a page in the middle", "batch?name=big&after=" + url.QueryEscape(digest+"."+middle)},
		{"the last page", "batch?name=big&before=end"},
		{"a maze", "maze?batch=big&id=" + url.QueryEscape(middle)},
		{"a maze of 4096×4096", "maze?batch=large&id=" + url.QueryEscape(large)},
		{"a filter, without its figures", "batch?name=big&status=solved"},
		{"a sort by steps, which scans", "batch?name=big&sort=steps&order=desc"},
		{"the figures of a filter, which are kept after one scan", "results?name=big&status=solved"},
		{"the number of a page in the middle", "results?name=big&after=" + url.QueryEscape(digest+"."+middle)},
	} {
		all := samples{}
		for range *rounds {
			all.add("", b.load(site, token, c[1]).Seconds())
		}
		rows = append(rows, fmt.Sprintf("%s\t%.2f s\t%.2f s", c[0], all[""][0], all.median("")))
	}

	all := samples{}
	for range *rounds {
		s.forget()
		all.add("", b.load(site, token, "batch?name=big").Seconds())
	}
	rows = append(rows, fmt.Sprintf("the batch, with no summary kept\t%.2f s\t%.2f s", all[""][0], all.median("")))

	file, start := filepath.Join(b.dir, "report.html"), time.Now()
	run(b.command(b.mazeq, "report", "big", "-o", file))
	rows = append(rows, fmt.Sprintf("the report, of %.1f MB\t%.2f s", float64(must(os.Stat(file)).Size())/1e6, time.Since(start).Seconds()))
	printTable("Page: a batch of 1,000,000 mixed 50×50 mazes", rows...)
}

func (b *bench) serve() (server *exec.Cmd, site, token string) {
	server = b.command(b.mazeq, "serve", "--listen", "127.0.0.1:0")
	printed := bufio.NewReader(must(server.StdoutPipe()))
	check(server.Start())
	site, token, _ = strings.Cut(strings.TrimSpace(must(printed.ReadString('\n'))), "?token=")
	return server, site, token
}

var thumbnails = regexp.MustCompile(`<img class="thumb" src="([^"]*)"`)

// load fetches a page and then its thumbnails, six at a time as a browser would.
func (b *bench) load(site, token, path string) time.Duration {
	get := func(path string) (string, error) {
		request := must(http.NewRequestWithContext(b.ctx, http.MethodGet, site+path, nil))
		request.Header.Set("Authorization", "Bearer "+token)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return "", err
		}
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		if response.StatusCode != http.StatusOK {
			return "", fmt.Errorf("%s: %s", path, response.Status)
		}
		return string(body), err
	}
	start := time.Now()
	page := must(get(path))
	images := thumbnails.FindAllStringSubmatch(page, -1)
	if strings.HasPrefix(path, "batch") && len(images) == 0 {
		check(fmt.Errorf("%s has no gallery", path))
	}
	var browser errgroup.Group
	browser.SetLimit(6)
	for _, image := range images {
		browser.Go(func() error {
			_, err := get(html.UnescapeString(image[1]))
			return err
		})
	}
	check(browser.Wait())
	return time.Since(start)
}
