package input

import (
	"cmp"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/mazeq/mazeq/internal/job"
)

// These tests are of records as benchmarks leave them: nested, and with prose around what matters.

const examResults = `{"name": "exam", "score": 9, "results": [
	{"q": "Solve this grid:\n0.1\n...\n...\n\nGo.", "n": 1, "tries": [{"text": "<answer>RR</answer>", "score": 1}, {"text": "Hm."}]},
	{"q": "Solve this grid:\n1.0\n...\n...", "n": 2, "tries": [{"text": null}]}]}`

var examFlags = []string{"maze=results.*.q", `extract=maze=(?s)grid:\n(...)`, "answer=results.*.tries.*.text", "extract=answer=tag"}

// listed gives each job's id, maze, answer, grading and meta, and the code of any fault.
func listed(jobs []job.Job) string {
	var lines []string
	for _, j := range jobs {
		answer := "-"
		if j.Answer != nil {
			answer = "<" + *j.Answer + ">"
		} else if j.Missing {
			answer = "missing"
		}
		lines = append(lines, strings.TrimSpace(fmt.Sprint(j.ID, " ", brief([]job.Job{j}), " ", answer, " ", j.Grading, j.Meta)))
	}
	return strings.Join(lines, "\n")
}

var results = []struct {
	name, content string
	flags         []string
	want, says    string // says is in a reason or in a notice
}{
	{
		name: "arrays in arrays", content: examResults, flags: examFlags, want: `
f/results.0 0.1 <RR> {"name":"exam","score":9,"n":1,"tries.score":1}
f/results.0 0.1 missing {"name":"exam","score":9,"n":1}
f/results.1 1.0 missing {"name":"exam","score":9,"n":2}`,
	}, {
		name: "an item for meta", content: examResults, flags: append(examFlags, "meta=results.*", "id=name"), want: `
exam/results.0 0.1 <RR> {"n":1}
exam/results.0 0.1 missing {"n":1}
exam/results.1 1.0 missing {"n":2}`,
	}, {
		name: "ids of the items", content: `{"a": [{"n": "x", "m": "01"}, {"n": null, "m": "10"}]}`, flags: []string{"maze=a.*.m", "id=a.*.n"},
		want: "x 01 -\nf/a.1 10 -",
	}, {
		name: "answers alone", content: `{"maze": "01", "a": ["R", null]}` + "\n[]\n7\n" + `{"maze": "10", "a": [["L"]]} {"maze": "10", "a": null}`,
		flags: []string{"answer=a.*"}, want: "f 01 <R>\nf 01 missing\nf#2 <bad_job> -\nf#3 10 <[\"L\"]>\nf#4 10 missing",
	}, {
		name: "rules of the items", content: `{"maze": "00", "to": [[0, 1], {"x": 0, "y": 0}]}`, flags: []string{"preset=binary", "rules.exit_at=to.*"},
		want: "f/to.0 00 -\nf/to.1 00 -",
	}, {
		name: "separate arrays", content: `{"m": [["01", "10"]], "a": ["L", "R"]}`, flags: []string{"maze=m.*.*", "answer=a.*"},
		want: "f/m.0/0 01 <L>\nf/m.0/0 01 <R>\nf/m.0/1 10 <L>\nf/m.0/1 10 <R>", says: "every item of one goes with every item of the other",
	}, {
		name: "an array in a cell", content: "maze,a,model\n01,\"[\"\"R\"\", \"\"L\"\"]\",x\n", flags: []string{"answer=a.*"},
		want: `f 01 <R> {"model":"x"}` + "\n" + `f 01 <L> {"model":"x"}`,
	}, {
		name: "a table that starts with empty cells", content: "q,n\n,1\n,2\n,3\n01,4\n", flags: []string{"maze=q", "meta=n"},
		want: `f <bad_job> - "1"` + "\n" + `f#2 <bad_job> - "2"` + "\n" + `f#3 <bad_job> - "3"` + "\n" + `f#4 01 - "4"`,
	}, {
		name: "an empty array", content: `{"m": []} {"m": ["01"]}`, flags: []string{"maze=m.*"}, want: "f#2/m.0 01 -", says: "an empty array of mazes gives no job",
	}, {
		name: "no replies", content: `{"maze": "01", "a": []} {"maze": "10", "a": [{"t": "L"}]}`, flags: []string{"answer=a.*.t"}, want: "f 01 missing\nf#2 10 <L>",
	}, {
		name: "no replies to an item", content: `{"r": [{"m": "01", "a": []}, {"m": "10", "a": ["L"]}]}`, flags: []string{"maze=r.*.m", "answer=r.*.a.*"},
		want: "f/r.0 01 missing\nf/r.1 10 <L>",
	}, {
		name: "no rules", content: `{"maze": "00", "to": []}`, flags: []string{"preset=binary", "rules.exit_at=to.*"}, want: "f <bad_job> -", says: `"to" is an empty array`,
	}, {
		name: "no array", content: `{"m": {"a": "01"}}`, flags: []string{"maze=m.*"}, want: "f <bad_job> -", says: `"m" is not an array`,
	}, {
		name: "an item that lacks its answer", content: `{"maze": "01", "a": [{"t": "R"}, {"error": 1}]}`, flags: []string{"answer=a.*.t"},
		want: "f 01 <R>\n" + `f <bad_job> missing {"error":1}`, says: `f, line 1, column 1: a.1: the record has no "a.*.t"; it has "a.*.error"`,
	}, {
		name: "a reply that never came", content: `{"maze": "01", "r": null} {"maze": "01", "r": {"c": []}}`, flags: []string{"answer=r.c.0.t"},
		want: `f 01 missing {"r":null}` + "\n" + `f#2 01 missing {"r":{"c": []}}`,
	}, {
		name: "a file cut short", content: examResults[:len(examResults)-1], flags: append(examFlags, "meta=name"), want: `f <bad_job> - "exam"`, says: "not valid JSON",
	}, {
		name: "a log of steps", content: `{"maze": "0.1", "log": [{"do": "R"}, {"do": "R"}]} {"maze": "01", "log": []} {"maze": "01", "log": null}`,
		flags: []string{"answer=log[].do"}, want: `f 0.1 <["R","R"]>` + "\nf#2 01 <[]>\nf#3 01 missing",
	}, {
		name: "no match", content: `{"maze": "01", "answer": "R"} {"maze": "[0]", "answer": "<answer> </answer>"}`, flags: []string{`extract=maze=\d\d`, "extract=answer=tag"},
		want: "f 01 missing\nf#2 <bad_job> < >", says: `--extract maze: nothing matches the pattern, in the text that starts "[0]"`,
	}, {
		name: "nothing to cut from", content: "maze,reply\n01,<answer>R</answer>\n", flags: []string{"extract=answer=tag"},
		want: `f <bad_job> missing {"reply":"<answer>R</answer>"}`, says: `perhaps those in "reply", add --field answer=PATH`,
	}, {
		name: "cut from meta", content: `{"maze": "01", "meta": {"said": "so R", "model": "x"}}`, flags: []string{"answer=meta.said", "extract=answer=[UDLR]"},
		want: `f 01 <R> {"model":"x"}`,
	}, {
		name: "a long copy of a reply", content: `{"maze": "01", "n": 1, "best": "` + strings.Repeat("x", job.MaxMeta) + `", "a": ["R"]}`, flags: []string{"answer=a.*"},
		want: `f 01 <R> {"n":1}`, says: `left out, such as "best"`,
	}, {
		name: "gradings", flags: []string{"grade=bump=stay"},
		content: `{"maze": "01", "answer": "R", "grading": {"expect": "route", "bump": "x"}} {"maze": "01", "answer": null} {"maze": "01"} {"maze": "01", "grading": "A+"}`,
		want:    `f 01 <R> {"expect":"route","bump":"stay"}` + "\n" + `f#2 01 missing {"bump":"stay"}` + "\nf#3 01 -\nf#4 <bad_job> -", says: "--field grading= keeps it as meta",
	},

	{name: "advice on arrays and prose", content: examResults, want: "f <bad_job> -", says: `in "results.*.tries.*.text", add --field answer=PATH, and --extract answer=tag`},
	{name: "advice on prose", content: examResults, want: "f <bad_job> -", says: "mazeq solve --field 'maze=results.*.q' --extract 'maze=(?s)grid:\\n(.*?)(?:\\n\\n|\\n```|$)'"},
	{
		name: "advice by content", want: "f <bad_job> -", says: "mazeq solve --field maze=task",
		content: `{"version": "1.0.0-0.0.1", "map_id": "0a0a0a0a0b0b0b0b0c0c", "path": [[0, 0], [0, 1], [1, 1]], "said": ["up", "up"], "task": ["S.", ".E"]}`,
	},
	{name: "no advice without content", content: `{"version": "2024-01-01", "hash": "9f86d081884c7d659a2feaa0c55ad015"}`, want: "f <bad_job> -", says: "fill in where the maze is:"},
	{
		name: "advice on a chat", want: "f <bad_job> -", says: "--field maze=m.1.text",
		content: `{"m": [{"role": "system", "text": "Be brief."}, {"role": "user", "text": "0.\n.1"}]}`,
	},
	{name: "advice on a log", content: `{"grid": ["0.", ".1"], "log": [{"do": "down"}]}`, want: "f <bad_job> -", says: `perhaps those in "log[].do"`},
}

func TestResultsOfBenchmarks(t *testing.T) {
	for _, c := range results {
		t.Run(c.name, func(t *testing.T) {
			jobs, said := readWith(t, options(t, c.flags...), strings.NewReader(c.content))
			wantEqual(t, "jobs", listed(jobs), strings.TrimSpace(c.want))
			for _, j := range jobs {
				said = append(said, cmp.Or(j.Fault, new(job.Fault)).Reason)
			}
			if !strings.Contains(strings.Join(said, "\n"), c.says) {
				t.Errorf("%q lacks %q", said, c.says)
			}
		})
	}
}

func TestOneRecordGivesALimitedNumberOfJobs(t *testing.T) {
	many := func(n int, item string) string { return "[" + strings.Repeat(item+",", n-1) + item + "]" }
	jobs, _ := readWith(t, options(t, "maze=m.*", "answer=a.*"), strings.NewReader(`{"m": `+many(1001, `"01"`)+`, "a": `+many(1000, "1")+"}"))
	wantEqual(t, "a product", brief(jobs), "<too_large>")

	jobs, _ = readWith(t, options(t, "answer=a.*"), strings.NewReader(`{"maze": "01", "a": `+many(70_000, "1")+"}"))
	wantEqual(t, "a long array", len(jobs), 70_000)
}

// It is not parallel, since it counts what the whole process allocates.
func TestWhatJobsShareIsReadOnce(t *testing.T) {
	const answers, megabyte = 2000, 1 << 20
	long := strings.Repeat("x ", megabyte/2)
	content := fmt.Sprintf(`{"q": "%s[01]", "other": "%[1]s", "a": [%s{}]}`, long, strings.Repeat(`{"t": "R"},{},`, answers/2))
	for _, more := range []string{"id=", "id=other", "meta=other", "rules=other", "extract=maze=(.*)"} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		jobs, _ := readWith(t, options(t, "maze=q", `extract=maze=\[(.*)\]`, "answer=a.*.t", more), strings.NewReader(content))
		runtime.ReadMemStats(&after)
		if spent := (after.TotalAlloc - before.TotalAlloc) / megabyte; len(jobs) != answers+1 || spent > answers/10 {
			t.Errorf("with %s, %d jobs took %d MiB", more, len(jobs), spent)
		}
	}
}

func TestALongStringEndsAtItsOwnQuote(t *testing.T) {
	for slashes := range 6 {
		for _, length := range []int{20, 30, 64<<10 - 30, 64<<10 - 28} { // some end with the reader's buffer
			text := strings.Repeat("}", length) + strings.Repeat(`\`, slashes) + `"}`[:2*(slashes%2)]
			jobs, _ := readWith(t, options(t), strings.NewReader(`{"maze": "01", "answer": "`+text+`"} {"maze": "10"}`))
			wantEqual(t, fmt.Sprint(length, slashes), brief(jobs), "01 + 10")
		}
	}
}

func FuzzPaths(f *testing.F) {
	for _, c := range results {
		if len(c.content) < 1000 {
			f.Add(c.content, "results.*.q", "results.*.tries.*.text", "results.*", true)
			f.Add(c.content, "maze", "a.*", "log[].do", false)
		}
	}
	f.Fuzz(func(t *testing.T, content, maze, answer, meta string, cut bool) {
		flags := []string{"maze=" + cmp.Or(maze, "maze"), "answer=" + answer, "meta=" + meta}
		if cut {
			flags = append(flags, examFlags[1], examFlags[3])
		}
		for _, j := range readAs(t, "results.json", options(t, flags...), []byte(content)) {
			sound(t, j)
		}
	})
}
