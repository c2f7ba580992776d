package page_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/model/modeltest"
	"github.com/assay-eval/assay/server/internal/serve"
)

// markup would add an element if it were not shown as text.
// It has no digit, as the agent drops words with figures that its rows lack.
const markup = `<img data-injected src=x onerror=alert()>`

const sales = "drink,cups,price,day\nchai,5,3.50,2025-01-02\nmocha,7,4.25,2025-01-03\nlatte,12,4.00,2025-01-04\n"

// bigSales is the instruction that the fake model proposes, and follows.
const bigSales = "A big sale is over 10 cups."

// site is a real server, with a fake model of its own.
type site struct {
	t           *testing.T
	http        *http.Client
	base, token string
	workspace   *engine.Workspace
	release     func() // lets the model finish an answer to a question that says "slowly"
	stopModel   func()
}

// queries are what the fake model writes for a question that has those words.
var queries = map[string]string{
	"cups in all":    "SELECT sum(cups) AS cups FROM sales",
	"cups per drink": "SELECT drink, cups * 2 AS cups FROM sales",
	"cups per day":   "SELECT day, cups FROM sales",
	"free drinks":    "SELECT drink FROM sales WHERE price = 0",
	"odd cells":      fmt.Sprintf(`SELECT '%s' AS "%[1]s", cups FROM sales`, markup),
}

// modelReply has a field for every kind of request, and each takes the ones that it wants.
func modelReply(instructions, asked string) modeltest.Reply {
	reply := map[string]any{
		"answer":      "Latte sells best. " + markup,
		"sql":         queries["cups in all"],
		"questions":   []string{"Show cups per drink", "Show cups per day"},
		"verdict":     "no",
		"reason":      "It names no total. " + markup,
		"diagnosis":   "It ignores the size. " + markup,
		"instruction": bigSales,
		"cause":       markup,
		"topic":       markup,
	}
	question := asked[max(0, strings.LastIndex(asked, "Question:")):]
	for words, sql := range queries {
		if strings.Contains(question, words) {
			reply["sql"] = sql
		}
	}
	if strings.Contains(instructions, bigSales) && strings.Contains(asked, "big sales") {
		reply["sql"] = "SELECT count(*) FROM sales WHERE cups > 10"
	}
	return modeltest.Reply{Content: string(must(json.Marshal(reply)))}
}

func newSite(t *testing.T) site {
	held, release := context.WithCancel(t.Context())
	ctx, model := modeltest.Serve(t, func(request string) modeltest.Reply {
		var sent struct{ Messages []struct{ Content string } }
		must(0, json.Unmarshal([]byte(request), &sent))
		asked := sent.Messages[len(sent.Messages)-1].Content
		if strings.Contains(asked, "slowly") {
			<-held.Done()
		}
		return modelReply(sent.Messages[0].Content, asked)
	})
	s := startSite(ctx, t, serve.Options{})
	s.release, s.stopModel = release, model.Close
	return s
}

// startSite serves an empty workspace, with the model that ctx or the environment leads to.
func startSite(ctx context.Context, t *testing.T, options serve.Options) site {
	workspace := must(engine.Open(t.TempDir(), engine.Options{}))
	listener := must(serve.Listen("127.0.0.1:0"))
	s := site{
		t:         t,
		http:      &http.Client{Transport: &http.Transport{}},
		base:      "http://" + listener.Addr().String(),
		workspace: workspace,
	}
	// The server outlives the test's context, or a tab that is still open would log its requests as errors.
	ctx, stop := context.WithCancel(context.WithoutCancel(ctx))
	served := make(chan error)
	go func() { served <- serve.Serve(ctx, workspace, listener, options) }()
	t.Cleanup(func() {
		s.http.CloseIdleConnections()
		stop()
		if err := <-served; err != nil {
			t.Error(err)
		}
		_ = workspace.Close()
	})
	return s
}

// newCafe is a site with the table sales and the published agent cafe. No plan can have its term, so a question
// about cups goes to the fake model.
func newCafe(t *testing.T) site {
	s := newSite(t)
	s.call("POST /tables?filename=sales.csv", sales)
	s.call("PUT /agents/cafe", `{"catalog": "local", "description": "Knows what the cafe sold.",
		"sample_questions": ["Show cups per drink"], "expressions": [{"name": "cups", "sql": "sales.cups"}]}`)
	s.call("POST /agents/cafe/publish", "")
	return s
}

func (s site) call(route, body string) string {
	s.t.Helper()
	method, path, _ := strings.Cut(route, " ")
	request := must(http.NewRequestWithContext(s.t.Context(), method, s.base+"/api/v1"+path, strings.NewReader(body)))
	request.Header.Set("Content-Type", "application/json")
	if s.token != "" {
		request.Header.Set("Authorization", "Bearer "+s.token)
	}
	response := must(s.http.Do(request)) //nolint:bodyclose // it is, below
	defer response.Body.Close()
	reply := string(must(io.ReadAll(response.Body)))
	if response.StatusCode >= 300 {
		s.t.Fatalf("%s gave %s", route, reply)
	}
	return reply
}

func (s site) has(path, text string) {
	s.t.Helper()
	if reply := s.call("GET "+path, ""); !strings.Contains(reply, text) {
		s.t.Errorf("%s lacks %s: %.2000s", path, text, reply)
	}
}

// while waits for as long as what is at a path has a status. It asks ever less often, as a long run is costly to sum up.
func (s site) while(status, path string) {
	pause := 20 * time.Millisecond
	for strings.Contains(s.call("GET "+path, ""), `"status":"`+status+`"`) {
		time.Sleep(pause)
		pause = min(2*pause, time.Second)
	}
}

// addUser returns her token. The first user is the admin that the site calls as.
func (s *site) addUser(name, level string) string {
	var issued struct{ Token string }
	reply := s.call("POST /users", fmt.Sprintf(`{"name": %q, "admin": %t}`, name, s.token == ""))
	must(0, json.Unmarshal([]byte(reply), &issued))
	if s.token == "" {
		s.token = issued.Token
	}
	s.call("PUT /agents/cafe/rights/"+name, fmt.Sprintf(`{"level": %q}`, level))
	return issued.Token
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
