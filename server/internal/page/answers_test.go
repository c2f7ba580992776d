package page_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/assay-eval/assay/engine/agent"
)

// importAgent does what only the command line can: it declares a connection.
func (s site) importAgent(yaml string) {
	path := filepath.Join(s.t.TempDir(), "agent.yaml")
	must(0, os.WriteFile(path, []byte(yaml), 0o600))
	definition, _, err := agent.ReadFile(path)
	must(0, err)
	_, _, err = agent.Import(s.t.Context(), s.workspace, definition)
	must(0, err)
}

// showReply opens the chat of an agent that gives one reply to any question, and asks it.
func (s site) showReply(reply string) *tab {
	s.importAgent(fmt.Sprintf(`{name: parrot, connection: {command: [printf, "%%s", %q]}}`, reply))
	b := s.open("/agents/parrot/chat")
	b.fill("Your question", "How did we do?")
	b.press("\r")
	return b
}

func TestKeepingAnEditedQuery(t *testing.T) {
	t.Parallel()
	s := newCafe(t)
	const edited = "SELECT max(cups) FROM sales"
	b := s.open("/agents/cafe/chat")
	b.fill("Your question", "How many cups in all?")
	b.click("Ask", "Add as instruction")
	b.submit("Add")
	b.click("Edit the SQL")
	b.fill("Query", edited)
	b.click("Run")
	b.sees("max(cups) 12")
	b.click("Close", "Add to benchmark")
	b.submit("Add")
	s.has("/agents/cafe/questions", `"expected_sql":"`+edited+`"`)
	b.click("Add as instruction")
	b.sees("has an example for this question already", "− Removed Question: How many cups in all? SQL: SELECT sum(cups)")
	b.audit("replace-example")
	b.submit("Replace the example")
	s.has("/agents/cafe", `"question":"How many cups in all?","sql":"`+edited+`"}]`)
}

func TestACorrectionItsReplyAndItsWithdrawal(t *testing.T) {
	t.Parallel()
	s := newCafe(t)
	s.addUser("admin", "none")
	asker, manager := s.open("/", "401"), s.open("/agents/cafe/monitor", "401")
	asker.logIn(s.addUser("asker", "view"))
	manager.logIn(s.addUser("manager", "manage"))
	manager.sees("Open reviews 0")
	asker.fill("Your question", "How many cups in all?")
	asker.click("Ask", "Request review")
	asker.submit("Send")
	asker.sees("Answers private", "An admin can make a token in your name")
	manager.sees("Open reviews 1")
	s.call("PUT /messages/1/review", `{"action": "correct", "sql": "SELECT sum(cups) * 100 AS cups FROM sales"}`)
	asker.sees("A manager corrected this answer", "2400")
	asker.audit("correction")
	asker.click("Comment")
	asker.fill("Comment", "That is too many.")
	asker.submit("Send")

	manager.sees("Monitor 1 new", "New replies 1", "New reply")
	manager.audit("monitor-replies")
	manager.click("Show them: New replies", "How many cups in all?")
	manager.sees("That is too many.")
	manager.lacks("1 new")
	manager.click("Confirm")
	manager.sees("This withdraws the correction")
	manager.submit("Confirm")
	manager.lacks("A manager corrected this answer")
	manager.click("Add to benchmark")
	manager.submit("Add")
	s.has("/agents/cafe/questions", `"expected_sql":"SELECT sum(cups) AS cups FROM sales"`)
}

func TestMarkdownIsDrawnAndReachesNothing(t *testing.T) {
	t.Parallel()
	const words = "## Sales\nRevenue **rose** to `24`, *slowly*, by count(*) and sum(*) of unit_price_net, or 2*3*4.\n\n" +
		"3. Latte\n   - hot\n4. Chai\n\n| Drink | Cups |\n|---|--:|\n| latte | 12 |\n\n> Quoted\n\n```sql\nSELECT **1**\n```\n" +
		"![chart](http://127.0.0.1:1/chart.png) [more](javascript:alert()) " + markup
	b := newCafe(t).showReply(fmt.Sprintf(`{"answer": %q}`, words))
	b.sees("Revenue rose to 24, slowly, by count(*) and sum(*) of unit_price_net, or 2*3*4.",
		"SELECT **1**", "![chart](http://127.0.0.1:1/chart.png) [more](javascript:alert()) "+markup)
	b.holds("[...document.querySelectorAll('.markdown :not(p, tr, thead, tbody)')].map((e) => e.localName).join(' ') === %s",
		"strong strong code em ol li ul li li table th th td td blockquote pre")
	b.holds("document.querySelector('.markdown li').value === 3")
	b.audit("markdown")
}

func TestPeriodsInWordsAreSorted(t *testing.T) {
	t.Parallel()
	b := newCafe(t).showReply(`{"columns": ["month", "cups"], "rows": [["Mar 2025", 3], ["Dec 2024", 1], ["Jan 2025", 2]]}`)
	b.holds("window.Chart?.getChart(document.querySelector('canvas'))?.data.labels.join() === 'Dec 2024,Jan 2025,Mar 2025'")
	for periods, want := range map[string]string{
		"2025-10,2025-9,2024-12":   "2024-12,2025-9,2025-10",
		"Q1 2025,Q4 2024":          "Q4 2024,Q1 2025",
		"01/2025,12/2024":          "12/2024,01/2025",
		"April,February,March,May": "February,March,April,May",
		"Nov,Dec,Jan":              "Nov,Dec,Jan",
		"Fri,Wed,Mon,Tue":          "Mon,Tue,Wed,Fri",
		"03/04/2025,04/03/2025":    "unclear",
		"early,late":               "unclear",
	} {
		got := until[string](b, `import('./static/app/chat/periods.js')
			.then(({ inTimeOrder }) => inTimeOrder(%s.split(','), String)?.join() ?? 'unclear')`, periods)
		if got != want {
			t.Errorf("%s gave %s", periods, got)
		}
	}
}

func TestPointsAreNamed(t *testing.T) {
	t.Parallel()
	b := newCafe(t).showReply(`{"columns": ["store_id", "orders", "revenue"], "rows": [[7, 1, 30], [8, 2, 45], [9, 3, 20]]}`)
	b.holds(`(chart => chart?.config.options.plugins.tooltip.callbacks.title([{ dataIndex: 1 }]).join() === 'store_id 8'
		&& chart.scales.x.ticks.every((tick) => Number.isInteger(tick.value)))
		(window.Chart?.getChart(document.querySelector('canvas')))`)
	b.audit("chart-points")
}

func TestCopyingSaysWhatWasCut(t *testing.T) {
	t.Parallel()
	b := newCafe(t).showReply(`{"sql": "FROM sales", "columns": ["n"], "rows": [[1], [2]], "truncated": true}`)
	b.click("Copy as CSV")
	b.sees("These are the first 2 rows")
}
