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
