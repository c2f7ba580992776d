package api_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/assay-eval/assay/engine"
)

const endless = "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n FROM r) SELECT count(*) FROM r"

// Nothing here is timed: with an hour for each query, what had to wait would hang the test.
func TestOneUserCannotStallAnother(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{Workers: 1, Timeout: time.Hour})
	ctx, leave := context.WithCancel(t.Context())
	const sent = 66 // one runs, 64 wait
	statuses := make(chan int, sent)
	for range sent {
		go func() {
			query := strings.NewReader(fmt.Sprintf(`{"sql": %q}`, endless))
			request := must(http.NewRequestWithContext(ctx, http.MethodPost, tm.stranger.base+"/api/v1/sql", query))
			request.Header = http.Header{"Content-Type": {"application/json"}, "Authorization": {"Bearer " + tm.stranger.token}}
			if response, err := tm.stranger.http.Do(request); err == nil {
				statuses <- response.StatusCode
				_ = response.Body.Close()
			}
		}()
	}
	if status := <-statuses; status != http.StatusTooManyRequests {
		t.Fatalf("the first reply was %d", status)
	}
	tm.admin.play([]scenario{{`POST /sql {"sql": "SELECT 42"}`, 200, "[[42]]"}, {"GET /tables", 200, `"wages"`}})
	tm.stranger.play([]scenario{{"GET /tables", 200, `"total":0`}})

	// A run gets no spare worker, so it ends only if the queries went with their clients.
	leave()
	tm.admin.run(`{"questions": [{"question": "One?", "expected_sql": "SELECT 1", "actual_sql": "SELECT 1"}]}`)

	slowRun := `POST /runs {"questions": [{"question": "All?", "actual_sql": "SELECT 1", "expected_sql": "` + endless + `"}]}`
	for range mostAsking {
		tm.other.do("%s", slowRun)
	}
	tm.other.play([]scenario{{slowRun, 429, "--max-asking"}})
	tm.other.do("POST /runs/2/cancel")
	tm.other.play([]scenario{{slowRun, 202, "running"}})
}
