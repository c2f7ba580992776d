package page_test

import "testing"

// expire ends the tab's session without its knowing, as time or a revoked token does.
func (b *tab) expire() {
	b.t.Helper()
	b.holds("fetch('api/v1/session', { method: 'DELETE' }).then(() => dispatchEvent(new Event('focus')))")
}

func TestDraftsAreKeptByUser(t *testing.T) {
	t.Parallel()
	s := newCafe(t)
	s.addUser("admin", "manage")
	ann, bob := s.addUser("ann", "edit"), s.addUser("bob", "edit")
	b := s.open("/agents/cafe/context", "401")
	b.logIn(ann)
	b.fill("Description", "Ann's words")
	b.click("Chat")
	b.fill("Your question", "Ann's question")
	b.click("SQL")
	b.fill("Query", "SELECT 'Ann''s query' AS hers")
	b.click("Run")
	b.sees("1 row")

	b.expire()
	b.logIn(bob)
	b.holds("!location.hash.includes('Ann')")
	b.click("SQL")
	b.shows("Query", "")
	b.click("Chat")
	b.shows("Your question", "")
	b.click("Context")
	b.shows("Description", "Knows what the cafe sold.")

	b.expire()
	b.logIn(ann)
	b.click("Chat")
	b.shows("Your question", "Ann's question")
	b.click("Context")
	b.shows("Description", "Ann's words")
	b.click("Discard")
}

func TestAnAskerIsToldFirstThatManagersCanRead(t *testing.T) {
	t.Parallel()
	const told = "Managers can read new conversations"
	s := newCafe(t)
	s.addUser("admin", "manage")
	b := s.open("/agents/cafe/chat", "401")
	b.logIn(s.addUser("asker", "view"))
	b.sees("Your question")
	b.lacks(told)
	s.call("PUT /settings", `{"reviewable": true}`)
	b.click("Runs", "Chat")
	b.sees(told)
	b.audit("chat-open-to-managers")
}

func TestHidingAColumn(t *testing.T) {
	t.Parallel()
	s := newCafe(t)
	admin, viewer := s.addUser("admin", "manage"), s.addUser("ann", "view")
	ann := s.open("/agents/cafe/chat", "401")
	ann.logIn(viewer)
	ann.click("Show cups per drink")
	ann.sees("latte")

	b := s.open("/agents/cafe/context", "401")
	b.logIn(admin)
	b.click("Every table of its catalog, also those that are loaded later", "Hidden columns: none", "Hide price of sales")
	b.sees("Hidden columns: price")
	b.audit("hidden-columns")
	b.click("Save to the sandbox")
	b.sees("The sandbox is at version 2")
	b.click("Changes to publish")
	b.sees("− Removed Every table of its catalog", "Column price: hidden")
	b.audit("hidden-changes")
	s.call("POST /agents/cafe/publish", "")

	ann.visit("/data")
	ann.click("sales")
	ann.sees("cups")
	ann.lacks("price")
	ann.visit("/agents/cafe/chat/1")
	ann.sees("This answer is withheld")
	ann.audit("withheld")

	b.click("Sandbox", "Remove table 1")
	b.sees("it can read nothing")
	b.click("Save to the sandbox")
	b.sees("The sandbox is at version 3")
	s.has("/agents/cafe", `"tables":[]`)
}
