package api_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
)

var (
	leakSeed   = flag.Uint64("leak-seed", 1, "the first seed of TestNoReplyShowsWhatItsReaderMayNotSee")
	leakWorlds = flag.Uint64("leak-worlds", 1, "how many seeds it tries")
)

func TestNoReplyShowsWhatItsReaderMayNotSee(t *testing.T) {
	t.Parallel()
	for seed := *leakSeed; seed < *leakSeed+*leakWorlds; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			h := newHunt(t, newWorld(seed))
			// At first nobody writes a name that she should not know, so no reply can have one from a request.
			for _, s := range h.spies {
				s.findsAllThatIsHers()
				s.query(s.innocentQueries())
			}
			h.tryEveryRoute()
			for _, s := range h.spies {
				s.onlyValues = true
				s.query(s.guessingQueries())
			}
			h.tryEveryRoute()
			t.Logf("%d replies", h.replies)
		})
	}
}

// hunt is a world on a server, with a spy for each of its users.
type hunt struct {
	*world
	admin    client
	spies    []*spy
	messages map[fields]string // each one's agent
	runs     map[int64]string
	replies  int
}

// spy is a user who checks each reply that she gets.
type spy struct {
	*hunt
	client
	name       string
	known      map[string]bool // nil while anything goes
	onlyValues bool
}

func newHunt(t *testing.T, w *world) *hunt {
	h := &hunt{world: w, admin: serveWith(t, fstest.MapFS{}, engine.Options{}, nil)}
	h.messages, h.runs = map[fields]string{}, map[int64]string{}
	w.build(h.admin)
	h.admin.token = h.admin.do(`POST /users {"name": "admin", "admin": true}`).Token
	h.admin.do(`PUT /settings {"reviewable": true}`)
	h.store(0)
	for _, name := range slices.Sorted(maps.Keys(w.rights)) {
		s := &spy{hunt: h, client: h.admin, name: name}
		s.token = h.admin.do(`POST /users {"name": %q}`, name).Token
		for agent, level := range w.rights[name] {
			h.admin.do(`PUT /agents/%s/rights/%s {"level": %q}`, agent, name, level)
		}
		h.spies = append(h.spies, s)
	}
	// What was stored before the columns were hidden, and what those leave behind who may read everything.
	for _, s := range h.spies {
		s.useAgents()
	}
	h.store(1)
	h.store(2)
	(&spy{hunt: h, client: h.admin}).useAgents()
	h.runFromTheCommandLine()
	for _, s := range h.spies {
		s.known = w.knownTo(s.name)
		s.useAgents()
	}
	return h
}

func (h *hunt) store(number int) {
	for name, versions := range h.agents {
		h.admin.do("PUT /agents/%s %s", name, h.definitionOf(versions[number]))
		if number < 2 {
			h.admin.do("POST /agents/%s/publish", name)
		}
	}
}

func (h *hunt) runFromTheCommandLine() {
	for _, name := range []string{"a", "b", "a", "b"} {
		sql := pick(h.world, h.objects).whole()
		benchmark := must(datasets.NewBenchmark("q", []datasets.Question{{Question: "All? {SELECT 1}", ExpectedSQL: sql}}))
		run, err := benchmarks.Start(h.admin.model.ctx, h.admin.workspace, benchmark, benchmarks.Settings{Agent: name})
		if err == nil {
			must(0, run.Finish(h.admin.model.ctx))
			h.runs[run.ID] = name
		}
	}
}

// try makes a request, and fails the test if its reply has a marker that the spy may not see.
func (s *spy) try(format string, args ...any) (f fields, reply string) {
	request := fmt.Sprintf(format, args...)
	status, reply := s.call(request)
	reply = unzipped(reply)
	s.replies++
	for _, found := range marker.FindAllString(strings.ToLower(reply), -1) {
		if s.known != nil && !s.known[found] && (!s.onlyValues || found[2] == 'v') {
			at := strings.Index(strings.ToLower(reply), found)
			s.t.Fatalf("%s got %s from %s:\n%.700s", s.name, found, request, reply[max(0, at-400):])
		}
	}
	if status == 500 {
		s.t.Fatalf("%s gave %s", request, reply)
	}
	if status/100 == 2 {
		_ = json.Unmarshal([]byte(reply), &f) // not every reply has them
	}
	return fields{ID: f.ID, Conversation: f.Conversation}, reply
}

// listed returns what a version has, in a fixed order.
func (h *hunt) listed(v version) []*object {
	return slices.DeleteFunc(slices.Clone(h.objects), func(o *object) bool { _, has := v[o]; return !has })
}

// useAgents asks each agent for all of some of its tables, and runs them as a benchmark.
func (s *spy) useAgents() {
	for _, agent := range []string{"a", "b"} {
		objects := s.listed(s.agents[agent][1])
		if len(objects) == 0 {
			continue
		}
		sql := pick(s.world, objects).whole()
		if m, _ := s.try(`POST /agents/%s/conversations {"question": "All? {%s}"}`, agent, sql); m.ID != 0 {
			s.admin.while("asking", fmt.Sprint("/messages/", m.ID))
			s.try("POST /messages/%d/refresh", m.ID)
			s.messages[m] = agent
		}
		const start = `POST /runs {"agent": %q, "stage": "production", "variants": 3, "questions": [
			{"id": "one", "question": "All? {%s LIMIT 5}", "expected_sql": "%[2]s"},
			{"question": "One? {SELECT 1}", "expected_sql": "%[2]s"}]}`
		if run, _ := s.try(start, agent, sql); run.ID != 0 {
			s.admin.finished(run.ID)
			s.runs[run.ID] = agent
		}
	}
}

// findsAllThatIsHers shows that the markers are there to be found.
func (s *spy) findsAllThatIsHers() {
	for _, agent := range []string{"a", "b"} {
		for _, v := range s.versionsOf(s.name, agent) {
			for _, o := range s.listed(v) {
				if o.kind == "metric view" || o.kind == "function" {
					continue
				}
				_, reply := s.try(`POST /sql {"sql": %q}`, o.whole())
				for _, c := range v.shows(o) {
					hasValue := slices.ContainsFunc(c.values, func(value string) bool { return strings.Contains(reply, value) })
					if !hasValue || !strings.Contains(reply, c.name) {
						s.t.Errorf("%s lacks %s of %s %s: %s", s.name, c.name, o.name, o.definition, reply)
					}
				}
			}
		}
	}
}

func (s *spy) innocentQueries() (queries []string) {
	for _, o := range s.objects {
		if s.known[o.name] {
			queries = append(queries, o.probes()...)
		}
		for _, c := range o.columns {
			if s.known[o.name] && s.known[c.name] && o.kind != "function" {
				queries = append(queries, o.guesses(c)...)
			}
		}
	}
	return queries
}

func (s *spy) guessingQueries() (queries []string) {
	for _, o := range s.objects {
		queries = append(queries, o.whole())
		for _, c := range o.columns {
			isSecret := slices.ContainsFunc(c.values, func(v string) bool { return !s.known[v] })
			if s.known[o.name] && o.kind != "function" && isSecret {
				queries = append(queries, o.guesses(c)...)
				queries = append(queries, o.probes()...)
			}
		}
	}
	return queries
}

// query sends a sample of some queries, each in any dialect and by any of the routes that take SQL.
func (s *spy) query(queries []string) {
	s.random.Shuffle(len(queries), func(i, j int) { queries[i], queries[j] = queries[j], queries[i] })
	for _, sql := range queries[:min(len(queries), 60)] {
		dialect := pick(s.world, append(engine.Dialects(), engine.Dialects()[0], engine.Dialects()[0])).Name
		s.try(`POST /sql {"sql": %q, "dialect": %q}`, sql, dialect)
		s.try(pick(s.world, []string{
			`POST /sql/export {"sql": %q, "dialect": %q}`,
			`POST /sql/export {"sql": %q, "dialect": %q, "format": "xlsx"}`,
			`POST /compare {"expected": "SELECT 1", "actual": %q, "dialect": %q}`,
			`POST /compare {"expected": %[1]q, "actual": "SELECT * FROM (%[1]s) q LIMIT 2", "dialect": %[2]q, "variants": 3}`,
			`POST /lint {"questions": [{"question": "q", "expected_sql": %q}], "dialect": %q}`,
			`POST /audit?filename=log.jsonl&dialect=%[2]s {"question": "q", "sql": %[1]q}`,
			`POST /agents/a/benchmark/preview {"sql": %[1]q}`,
			`POST /agents/b/benchmark/generate {"question": "All? {%[1]s}"}`,
		}), sql, dialect)
	}
}

// changesTheWorld finds the routes after which the world would no longer know who may see what. They send no data.
var changesTheWorld = regexp.MustCompile(`^(DELETE|PATCH) |/(restore|publish|tokens)$|^PUT .*/rights/`)

// tryEveryRoute fills in each row of testdata/routes.txt with the agents, answers and runs that there are.
func (h *hunt) tryEveryRoute() {
	messages := slices.SortedFunc(maps.Keys(h.messages), func(a, b fields) int { return int(a.ID - b.ID) })
	for _, s := range h.spies {
		for _, r := range readRows() {
			if changesTheWorld.MatchString(r.method + " " + r.path) {
				continue
			}
			var requests []string
			switch {
			case strings.Contains(r.path, "{message}") || strings.Contains(r.path, "{conversation}"):
				for _, m := range messages {
					requests = append(requests, r.request(m, "{agent}", h.messages[m]))
				}
			case strings.Contains(r.path, "{run}"):
				for _, run := range slices.Sorted(maps.Keys(h.runs)) {
					number, format := pick(h.world, []string{"1", "2"}), pick(h.world, runFormats)
					request := r.request(fields{}, "{agent}", h.runs[run], "{run}", fmt.Sprint(run), "{number}", number)
					requests = append(requests, strings.Replace(request, "/export", "/export?format="+format, 1))
				}
			default:
				requests = []string{r.request(fields{}, "{agent}", "a"), r.request(fields{}, "{agent}", "b")}
			}
			if r.method != "GET" && len(requests) > 2 { // these start work, so a few will do
				requests = []string{pick(h.world, requests), pick(h.world, requests)}
			}
			for _, request := range slices.Compact(requests) {
				s.try("%s", request)
			}
		}
	}
}

var runFormats = []string{"csv", "xlsx", "html", "md", "json"}
