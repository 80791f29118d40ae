package web

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/job"
	"github.com/mazeq/mazeq/internal/test/testkit"
	"github.com/mazeq/mazeq/solver"
)

func pick[T any](rng *rand.Rand, values ...T) T { return values[rng.IntN(len(values))] }

// mixedJobs have every status but failed, and the same verdict is correct for some and not for others.
func mixedJobs(rng *rand.Rand, ids int) (jobs []job.Job) {
	lenient, _ := job.ParseGrading(`{"accept": "longer"}`)
	for id := range ids {
		length := rng.IntN(20)
		maze := pick(rng, "0_1", "0_1", "0_1", ".K0kK_1", "0_#1", "0A_a1", "0_?1")
		level := dungeon(fmt.Sprint("level-", id), strings.Replace(maze, "_", strings.Repeat(".", length), 1))
		level.Grading, level.Repair = pick(rng, nil, lenient), pick(rng, "", "", solver.AimWinnable)
		for _, model := range []string{"small", "large", "it's"}[:1+rng.IntN(3)] {
			j := level
			j.Meta = fmt.Sprintf(`{"model": %q, "try": %d}`, model, rng.IntN(2))
			j.Answer = new(strings.Repeat("R", length+1) + pick(rng, "", "", "LR", "L", "?!"))
			if rng.IntN(2) == 0 {
				j.Answer = new("RL" + *j.Answer)
			}
			jobs = append(jobs, j)
		}
	}
	return jobs
}

var (
	tilePattern = regexp.MustCompile(`<a class="card [^>]*href="([^"]*)"[^>]*><b>([\d,]+)</b><span[^>]*>([^<]*)<`)
	barPattern  = regexp.MustCompile(`<li><a class="[^"]*"(?: href="([^"]*)")?[^>]*><span[^>]*>([^<]*)</span><svg.*?<b class="number">([\d,]+)<`)
)

// figuresOf returns each count of a page that is not zero, by its label, and the addresses of those that are links.
func figuresOf(body string) (counts, links map[string]string) {
	counts, links = map[string]string{}, map[string]string{}
	add := func(label, count, href string) {
		if label = words(label); count != "0" {
			counts[label] = count
		}
		if href != "" && count != "0" {
			links[label] = words(href)
		}
	}
	for _, m := range tilePattern.FindAllStringSubmatch(body, -1) {
		add(strings.Replace(m[3], "matching", "in all", 1), m[2], m[1])
	}
	for _, m := range barPattern.FindAllStringSubmatch(body, -1) {
		add(m[2], m[3], m[1])
	}
	heading := captures(`<th>(.*?)</th>`, body)
	for _, row := range regexp.MustCompile(`<tr><td>.*</tr>`).FindAllString(body, -1) {
		cells := captures(`<td>(.*?)</td>`, row)
		for i, cell := range cells[1:] {
			add(words(cells[0])+" "+heading[i+1], cell, "")
		}
	}
	for _, n := range captures(`Duplicates: (\d+)`, body) {
		add("duplicates", n, "")
	}
	return counts, links
}

// figuresBySQL works out the same from the statement that the page shows.
func (f *fixture) figuresBySQL(body string) map[string]string {
	_, from, _ := strings.Cut(captures(`(?s)<pre>(SELECT .*?)</pre>`, body)[0], " FROM ")
	labels := `'in all', status, reason_code, verdict, CASE WHEN losable THEN 'losable' END,
		CASE correct WHEN true THEN 'answered correctly' WHEN false THEN 'answered wrongly' END,
		CASE WHEN repair_edits >= 0 THEN (ARRAY['no edit needed', '1 edit', '2 edits', '3 or more'])[least(repair_edits, 3) + 1] END,
		meta ->> 'model' || ' answers', meta ->> 'model' || ' ' || coalesce(verdict, 'no verdict'), CASE WHEN correct THEN meta ->> 'model' || ' correct' END`
	for _, bin := range captures(`<span>(\d+(?:–\d+)?)</span><svg`, body) {
		ends := strings.Split(bin, "–")
		labels += fmt.Sprintf(", CASE WHEN steps BETWEEN %s AND %s THEN '%s' END", ends[0], ends[len(ends)-1], bin)
	}
	counts := map[string]string{}
	for row := range strings.Lines(testkit.SQL(f, f.databaseURL, "WITH shown AS (SELECT * FROM "+from+`)
		SELECT label, count(*) FROM shown, unnest(ARRAY[`+labels+`]) label WHERE label IS NOT NULL GROUP BY 1
		UNION ALL SELECT 'duplicates', count(DISTINCT id) - count(DISTINCT maze_hash) FROM shown WHERE status <> 'invalid'`)) {
		if label, count, _ := strings.Cut(strings.TrimSpace(row), "|"); count != "0" {
			counts[label] = count
		}
	}
	for label, count := range maps.Clone(counts) {
		if model, isScore := strings.CutSuffix(label, " answers"); isScore {
			var s db.Score
			s.Answers, _ = strconv.ParseInt(count, 10, 64)
			s.Correct, _ = strconv.ParseInt(counts[model+" correct"], 10, 64) // or 0
			share, low, high := s.Accuracy()
			counts[model+" accuracy"], counts[model+" 95% interval"] = fmt.Sprintf("%.1f%%", 100*share), fmt.Sprintf("%.1f%% to %.1f%%", 100*low, 100*high)
		}
	}
	return counts
}

func TestEveryNumberIsThatOfTheSQL(t *testing.T) {
	f, rng := newFixture(t), rand.New(rand.NewPCG(2, 8))
	f.send("once", mixedJobs(rng, 70)...)
	f.send("twice", mixedJobs(rng, 70)...)
	f.send("twice", mixedJobs(rng, 40)...) // so that it has earlier versions
	filters := [][]string{
		{"status", "solved", "solved", "unsolvable", "invalid"}, {"reason", "walled_off", "bad_symbol"}, {"losable", "true", "false"},
		{"correct", "true", "false"}, {"verdict", "longer", "optimal", "illegal", "incorrect"}, {"id", "1", "-2", "level"},
		{"meta", "model=small", "model=it's", "try=1"}, {"steps", ">5", "3–12", "<9"}, {"sort", "steps", "turns"}, {"order", "desc"},
	}
	for round := range 60 {
		query := url.Values{"name": {pick(rng, "once", "twice")}, "by": {"meta.model"}}
		for range round % 4 {
			filter := pick(rng, filters...)
			query.Set(filter[0], pick(rng, filter[1:]...))
		}
		body := f.page("batch?" + query.Encode())
		got, links := figuresOf(body)
		if want := f.figuresBySQL(body); !maps.Equal(got, want) {
			t.Fatalf("%v:\nthe page has %v\n the SQL has %v", query, got, want)
		}
		total, _ := strconv.Atoi(got["in all"]) // or 0
		if len(cardIDs(body)) != min(total, pageSize) || total > pageSize && !strings.Contains(body, fmt.Sprint("Page 1 of ", (total+pageSize-1)/pageSize, "<")) {
			t.Errorf("%v: the gallery is not that of %d results", query, total)
		}
		for label, href := range links {
			if round >= 16 {
				break
			}
			if opens := captures(`<h2>(\d+) (?:matching )?results?</h2>`, f.page(href)); len(opens) != 1 || opens[0] != got[label] {
				t.Errorf("%v: %s is %s, and opens %v", query, label, got[label], opens)
			}
		}
	}
}

func TestScoresOnThePageAndInTheReport(t *testing.T) {
	f := newFixture(t)
	f.sendSamples()
	const large, small = "large 1 1 100.0% 20.7% to 100.0% 1 0", "small 1 0 0.0% 0.0% to 79.3% 0 1"
	f.page("batch?name=audit", "Score by nothing model try", "answers correct accuracy 95% interval optimal illegal 2 1 50.0%")
	f.page(linkTo("small", f.page("batch?name=audit&by=meta.model", large, small)), "1 matching result", "The whole batch has 8 results")
	var html strings.Builder
	_, _, err := f.site.WriteReport(t.Context(), &html, "audit", "meta.model")
	testkit.Check(t, err)
	f.wantWords("the report", html.String(), large, small)
	if body := f.page("batch?name=later"); strings.Contains(body, "accuracy") || strings.Contains(body, "Score by") {
		t.Error("a batch with no answers has scores")
	}
}

func TestAVerdictThatOnlySomeGradingsAcceptIsNotCalledWrong(t *testing.T) {
	f, lenient := newFixture(t), answered("lenient", "0.1", "RLRR", "")
	lenient.Grading, _ = job.ParseGrading(`{"accept": "longer"}`)
	f.send("b", lenient, answered("strict", "0.1", "RLRR", ""))
	if got := captures(`<li><a class="warn"[^>]* title="([^"]*)"`, f.page("batch?name=b")); fmt.Sprint(got) != "[1 of these counted as correct]" {
		t.Errorf("the bar says %q", got)
	}
}

func TestEveryReasonIsChartedAndItsCardSaysIt(t *testing.T) {
	f := newFixture(t)
	for _, maze := range []string{"0#1", "0A1", "0A.a1", "0.", "01/.", "0?1", ".1", "001", "0kKK1"} {
		f.send("b", dungeon(maze, maze))
	}
	body := f.page("batch?name=b")
	if bars, sentences := barPattern.FindAllString(body, -1), captures(`class="why small">([^<]*)`, body); len(bars) != 9 || len(sentences) != 9 {
		t.Errorf("got %d bars, and the sentences %q", len(bars), sentences)
	}
}
