package page_test

import "testing"

func TestTwoEditorsAtOnce(t *testing.T) {
	t.Parallel()
	s := newCafe(t)
	s.addUser("admin", "none")
	first, second := s.open("/agents/cafe/context", "401"), s.open("/agents/cafe/context", "401")
	first.logIn(s.addUser("first", "edit"))
	second.logIn(s.addUser("second", "edit"))
	first.click("Add instruction")
	first.press("A cup is a unit.")
	second.click("Add instruction")
	second.press("Prices are in euros.")
	first.click("Save to the sandbox")
	first.sees("The sandbox is at version 2")
	second.click("Save to the sandbox")
	second.sees("The sandbox is at version 3")
	s.has("/agents/cafe", `"instructions":["A cup is a unit.","Prices are in euros."]`)

	first.fill("Instruction 1", "A cup is 200 ml.")
	second.fill("Instruction 1", "A cup is 250 ml.")
	second.fill("Description", "Not in conflict")
	first.click("Save to the sandbox")
	first.sees("The sandbox is at version 4")
	second.click("Save to the sandbox")
	second.sees("Not saved yet", "Yours A cup is 250 ml.", "Theirs A cup is 200 ml.")
	notices := until[[]string](second, "[...document.querySelectorAll('.toasts .good')].map((n) => n.innerText)")
	if len(notices) > 0 {
		t.Errorf("the good news of the last save stands beside one that failed: %q", notices)
	}
	second.audit("context-conflict")
	second.click("Take theirs", "Save to the sandbox")
	second.sees("The sandbox is at version 5")
	s.has("/agents/cafe", `"description":"Not in conflict","catalog":"local","instructions":["A cup is 200 ml.","Prices are`)

	second.click("History", "Instructions: 1 changed")
	second.sees("− Removed A cup is a unit.", "+ Added A cup is 200 ml.", "first", "second")
	second.audit("history")
	second.click("Restore version 2")
	second.sees("− Removed Prices are in euros.")
	second.audit("restore")
	second.submit("Restore")
	second.sees("Version 2 is restored, as version 6")
	s.has("/agents/cafe", `"instructions":["A cup is a unit."]`)
}

func TestPublishingWarnsAndNeverRollsBack(t *testing.T) {
	t.Parallel()
	s := newCafe(t)
	b := s.open("/agents/cafe/context", "409")
	b.click("Add table")
	b.choose("Table", "sales")
	b.choose("Dialect", "postgres")
	b.click("Add example")
	b.press("Mistyped?")
	b.fill("Query", "SELEC cups FROM sales")
	b.click("Save to the sandbox")
	b.sees("The sandbox is at version 2, with 1 warning", "Version 2 may fail", "Example 1, “Mistyped?”, does not run")
	b.audit("context-warning")
	s.has("/agents/cafe", `"catalog":"local","dialect":"postgres","tables":[{"name":"sales"}]`)
	b.click("Changes to publish", "Publish")
	b.sees("Publish anyway")
	b.audit("publish-warning")
	s.call("PUT /agents/cafe", `{"description": "A colleague's"}`)
	s.call("POST /agents/cafe/publish", "")
	b.submit("Publish anyway")
	b.sees("Production has changed", "Production, at version 3")
}

func TestANewAgentAndOneOutsideAssay(t *testing.T) {
	t.Parallel()
	s := newCafe(t)
	b := s.open("/agents")
	b.click("New agent")
	b.fill("Name", " ")
	b.click("Create")
	b.sees("“Name” must be filled in.")
	b.fill("Name", "bar")
	b.submit("Create")
	b.holds("find('select', 'Catalog')?.value === 'local'")

	s.importAgent(`{name: remote, connection: {command: [cat], mcp_tool: ask_sales, reply: {sql: output.query}}}`)
	b.visit("/agents/remote/context")
	b.sees("The MCP tool ask_sales", "sql from output.query", "None named: it reads local")
	b.audit("context-connection")
}

func TestRightsFollowInAnOpenTab(t *testing.T) {
	t.Parallel()
	s := newCafe(t)
	s.addUser("admin", "none")
	token := s.addUser("viewer", "view")
	s.call("PUT /agents/a-draft", "{}")
	s.call("PUT /agents/a-draft/rights/viewer", `{"level": "view"}`)
	b := s.open("/", "401")
	b.logIn(token)
	b.sees("Ask cafe")
	b.visit("/agents/a-draft/chat")
	b.sees("This agent is not published yet")
	b.audit("chat-unpublished")
	b.lacks("Benchmark")
	s.call("PUT /agents/a-draft/rights/viewer", `{"level": "edit"}`)
	b.sees("Benchmark", "Your question")
	b.sees("Or start with one of these") // else the request for them could still be on its way when the right goes
	s.call("PUT /agents/a-draft/rights/viewer", `{"level": "view"}`)
	b.lacks("Benchmark")
}
