package page_test

import "testing"

func TestEditAndPublishAnAgent(t *testing.T) {
	t.Parallel()
	s := newCafe(t)
	b := s.open("/agents/cafe/context")
	b.click("Add instruction")
	b.press("A cup is a unit.")
	b.click("Add example")
	b.press("Dearest drink?")
	b.fill("Query", "SELECT arg_max(drink, price) FROM sales")
	b.click("Remove sample question 1", "Changes to publish")
	b.sees("are not saved", "Nothing differs")
	s.call("POST /agents/cafe/questions", `{"question": "Added meanwhile"}`)
	b.click("Sandbox")
	b.audit("context")
	b.click("Save to the sandbox")
	b.sees("The sandbox is at version 3")
	b.click("Changes to publish")
	b.sees("+ Added A cup is a unit.", "− Removed Show cups per drink", "arg_max", "Added meanwhile")
	b.audit("changes")
	s.has("/agents", `"production":1`)
	b.click("Publish")
	b.submit("Publish")
	b.sees("Nothing differs")
	s.has("/agents/cafe?stage=production", `"instructions":["A cup is a unit."]`)
}

func TestFromOnePersonToATeam(t *testing.T) {
	t.Parallel()
	s := newCafe(t)
	b := s.open("/users")
	b.sees("No users yet")
	for _, name := range []string{"owner", "analyst"} {
		b.click("Add a user")
		b.fill("Name", name)
		b.submit("Add")
		b.sees("new token of "+name, "Log out")
	}
	token := until[string](b, "document.querySelector('.token').innerText")
	b.click("Open new ones to managers")
	b.sees("Managers can read")
	b.audit("users")
	b.visit("/agents/cafe/context/rights")
	b.click("Give a right")
	b.fill("User", "analyst")
	b.choose("Right", "edit")
	b.submit("Save")
	b.sees("Edit: also its context")
	b.audit("rights")
	s.token = token
	s.has("/me", `"level":"edit"`)

	analyst := s.open("/data", "401")
	analyst.logIn(token)
	analyst.sees("sales")
	analyst.lacks("Drop data files")
	b.visit("/users/analyst")
	b.audit("tokens")
	b.click("Revoke")
	b.submit("Revoke")
	b.sees("No tokens")
	analyst.visit("/runs")
	analyst.sees("Log in")
}
