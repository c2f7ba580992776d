package page_test

import "testing"

func TestRegradingAndDeleting(t *testing.T) {
	t.Parallel()
	s := newCafe(t)
	s.call("POST /tables?filename=staff.csv", "name\nbarista\n")
	s.call("POST /agents/cafe/questions", `{"question": "How many cups in all?", "expected_sql": "SELECT 24"}`)
	s.call("POST /runs", `{"agent": "cafe"}`)
	s.while("running", "/runs/1")

	b := s.open("/runs/1")
	b.click("Grade these answers again")
	b.choose("Rules", "spider")
	b.audit("regrade")
	b.submit("Start")
	b.sees("These are the answers of run 1", "spider", "Delete run")
	b.click("Delete run")
	b.sees("This deletes run 2, with its 1 result.", "as run 1 grades them too")
	b.audit("delete-run")
	b.submit("Delete for good")
	b.sees("Run 2 is deleted.")
	s.has("/runs", `"total":1}`)

	b.visit("/data/table?catalog=local&schema=main&name=staff")
	b.click("Delete table")
	b.sees("local.main.staff", "Agent cafe reads it.")
	b.audit("delete-table")
	b.submit("Delete for good")
	b.sees("Table local.main.staff is deleted.")

	b.visit("/agents/cafe/context")
	b.click("Delete agent")
	b.sees("2 versions, 1 benchmark question and 1 run", "Version 1 is in production")
	b.audit("delete-agent")
	b.submit("Delete for good")
	b.sees("No agents yet")

	b.visit("/data")
	b.click("Delete catalog")
	b.sees("with its 1 table")
	b.audit("delete-catalog")
	b.submit("Delete for good")
	b.sees("No tables yet")
}
