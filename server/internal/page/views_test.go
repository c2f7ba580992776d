package page_test

import (
	"fmt"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestThePageNeedsNoLogInAndHasAStrictPolicy(t *testing.T) {
	t.Parallel()
	s := newCafe(t)
	s.addUser("admin", "none")
	for path, want := range map[string]int{
		"/": 200, "/static/app/main.js": 200, "/package.json": 401,
		"/static/nothing.js": 404, "/static/../api/v1/me": 404, "/static/app": 404,
	} {
		response := must(s.http.Get(s.base + path)) //nolint:bodyclose // it is, below
		_ = response.Body.Close()
		policy := response.Header.Get("Content-Security-Policy")
		strict := strings.HasPrefix(policy, "default-src 'none'") && !strings.Contains(policy, "unsafe")
		if response.StatusCode != want || want == 200 && !strict {
			t.Errorf("%s gave %d with the policy %q", path, response.StatusCode, policy)
		}
	}
}

// newSiteFullOfMarkup has markup and a long word in every text that a view can show.
func newSiteFullOfMarkup(t *testing.T) site {
	s := newCafe(t)
	s.addUser("admin", "manage")
	long := markup + " " + strings.Repeat("W", 150)
	s.call("POST /tables?filename=odd.csv", fmt.Sprintf("%s,n\n%s,1\nplain,2\n", markup, long))
	s.call("PUT /agents/cafe", fmt.Sprintf(`{
		"catalog": "local", "description": %q, "instructions": [%[1]q], "sample_questions": [%[1]q],
		"benchmark": [
			{"id": "a/b ?", "question": "Show odd cells %[1]s", "expected_sql": "FROM odd", "note": %[1]q, "tags": [%[1]q]},
			{"question": "No truth %[1]s"}]}`, long))
	s.call("POST /runs", fmt.Sprintf(`{"agent": "cafe", "name": %q, "question_ids": ["a/b ?"]}`, long))
	s.while("running", "/runs/1")
	s.call("POST /agents/cafe/conversations", fmt.Sprintf(`{"question": "Show odd cells %s"}`, markup))
	s.while("asking", "/messages/2")
	s.call("POST /messages/2/review", fmt.Sprintf(`{"comment": %q}`, long))
	s.call("POST /messages/2/advice", "{}")
	s.call("POST /runs/1/results/1/reviews", `{"verdict": "good"}`)
	s.call("POST /runs/1/rerun", "{}")
	s.while("running", "/runs/2")
	s.call("POST /runs", fmt.Sprintf(`{"questions": [{"question": %q, "expected_sql": "FROM odd", "actual_sql": "SELECT 1"}]}`,
		"Show odd cells "+long))
	s.while("running", "/runs/3")
	s.call("POST /users/admin/tokens", fmt.Sprintf(`{"label": %q}`, long))
	return s
}

func TestEveryViewShowsMarkupAsTextAndPassesAxe(t *testing.T) {
	t.Parallel()
	s := newSiteFullOfMarkup(t)
	names := strings.NewReplacer(":run", "1", ":number", "1", ":agent", "cafe", ":conversation", "2", ":user", "admin")
	queries := map[string]string{
		"/runs/history":                     "?name=cafe",
		"/runs/:run/review":                 "?verdict=good",
		"/runs/:run/compare":                "?baseline=3",
		"/agents/:agent/assistant":          "?message=2",
		"/data/table":                       "?catalog=local&schema=main&name=odd",
		"/sql":                              "?sql=" + url.QueryEscape("FROM odd -- "+markup),
		"/agents/:agent/benchmark/question": "?id=" + url.QueryEscape("a/b ?"),
	}
	withoutText := []string{
		"/runs/:run/causes", "/audit", "/draft", "/data", "/users", "/agents/:agent/benchmark/confirm",
		"/agents/:agent/context/rights", "/agents/:agent/context/history",
	}
	b := s.open("/nowhere", "401")
	b.logIn(s.token)
	b.audit("not-found")
	table := string(must(os.ReadFile("static/app/shell/routes.js")))
	routes := regexp.MustCompile(`(?m)^  \['(/.+?)', \w+[,\]]`).FindAllStringSubmatch(table, -1)
	for _, route := range routes {
		pattern := route[1]
		b.visit(names.Replace(pattern) + queries[pattern])
		b.do(chromedp.Reload()) // each view must open from its address alone
		if !slices.Contains(withoutText, pattern) {
			b.holds(`[document.body.innerText, ...[...document.querySelectorAll('textarea')].map((area) => area.value)]
				.join().includes(%s)`, markup)
		}
		b.holds("document.querySelector('h1') && !document.querySelector('.loading, [role=alert]')")
		b.audit("markup" + strings.NewReplacer("/", "-", ":", "").Replace(pattern))
	}
	if len(routes) < 20 {
		t.Errorf("only %d routes were found", len(routes))
	}
	b.expect("404")
	b.visit("/runs/99")
	b.sees("There is no run 99", "Try again")
	b.audit("error")
}

func TestBrowseQueryAndDownload(t *testing.T) {
	t.Parallel()
	b := newCafe(t).open("/data", "400", "422")
	b.drop("dates.csv", "day\n01/02/2025\n03/04/2025\n")
	b.sees("with “Date order: Day first”")
	b.audit("data")
	b.choose("Date order", "dmy")
	b.click("Try again with these options", "dates")
	b.sees("2025-04-03")
	b.audit("table")
	b.click("Query")
	b.fill("Query", "DROP TABLE sales")
	b.press("\r", chromedp.KeyModifiers(chromedp.ModifierCtrl))
	b.sees("Refused")
	b.fill("Query", "SELECT TOP 2 drink, price, 9007199254740993 AS id FROM sales ORDER BY cups")
	b.choose("Dialect", "tsql")
	b.click("Run")
	b.sees("mocha 4.25 9007199254740993", "2 rows")
	b.holds(`[...document.querySelectorAll('tbody tr:first-child td[title]')]
		.map((cell) => getComputedStyle(cell).textAlign).join() === 'left,right,right'`)
	b.audit("sql")
	if csv := b.download("Download CSV", "result.csv"); !strings.Contains(csv, "mocha,4.25") {
		t.Errorf("the download is %q", csv)
	}
	b.choose("Theme", "dark")
	b.do(chromedp.Reload())
	b.sees("mocha")
	b.holds("getComputedStyle(document.documentElement).colorScheme === 'dark'")
}

func TestAddAMetricViewAndQueryIt(t *testing.T) {
	t.Parallel()
	b := newCafe(t).open("/data")
	b.click("Add a view")
	b.fill("Definition", "{comment: By size, dimensions: [{name: Size, expr: n > 1}],"+
		"measures: [{name: Sum, expr: sum(n), comment: All of it}],"+
		"\nsource: 'SELECT 41 AS n UNION ALL SELECT 36'}")
	b.fill("Name", "sums")
	b.audit("add-view")
	b.submit("Save")
	b.sees("Saved sums.", "metric view")
	b.click("sums")
	b.sees("By size", "All of it", "77")
	b.audit("metric-view")
}

func TestAViewIsReplacedOnlyIfThatIsAllowed(t *testing.T) {
	t.Parallel()
	s := newCafe(t)
	b := s.open("/data")
	b.click("Add a view")
	b.fill("Definition", "CREATE VIEW big AS SELECT 'first' AS made")
	b.submit("Save")

	b.expect("409")
	b.click("Add a view")
	b.fill("Definition", "CREATE VIEW BIG AS SELECT 'second' AS made")
	b.click("Save")
	b.sees("is a view already")
	s.has("/views", "'first'")

	b.click("Allow replacing")
	b.submit("Save")
	s.has("/views", "'second'")
}
