package rights_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/assay-eval/assay/engine/state/accounts"
	"github.com/assay-eval/assay/server/internal/rights"
)

// people stand in each way that one can to a conversation. The owners asked in it, or started its run.
var people = map[string]rights.Standing{
	"stranger":      {Level: accounts.None},
	"viewer":        {Level: accounts.View},
	"editor":        {Level: accounts.Edit},
	"manager":       {Level: accounts.Manage},
	"admin":         {Level: accounts.Manage, Admin: true},
	"former-owner":  {Level: accounts.None, Own: true},
	"owner":         {Level: accounts.View, Own: true},
	"editing-owner": {Level: accounts.Edit, Own: true},
	"admin-owner":   {Level: accounts.Manage, Admin: true, Own: true},
}

const (
	owners   = " owner editing-owner admin-owner "
	managers = " manager admin admin-owner "
	editors  = " editor editing-owner " + managers
	nobody   = ""
)

// wantAllowed checks a rule for each of the people, on a conversation with the flags of thread.
func wantAllowed(t *testing.T, rule rights.Rule, thread rights.Standing, allowed string) {
	t.Helper()
	for name, s := range people {
		s.Reviewable, s.InReview, s.InRun = thread.Reviewable, thread.InReview, thread.InRun
		want := slices.Contains(strings.Fields(allowed), name)
		if rule.Allows(s) != want {
			t.Errorf("%q allows %s, %+v: got %t", rule.Who, name, s, !want)
		}
	}
}

func TestRulesAboutUsersAndAgents(t *testing.T) {
	for _, test := range []struct {
		rule    rights.Rule
		allowed string
	}{
		{rights.User, "stranger former-owner viewer owner" + editors},
		{rights.Admin, "admin admin-owner"},
		{rights.SelfOrAdmin, "admin former-owner" + owners},
		{rights.Viewer, "viewer owner" + editors},
		{rights.Editor, editors},
		{rights.Manager, managers},
	} {
		wantAllowed(t, test.rule, rights.Standing{}, test.allowed)
	}
}

func TestRulesAboutConversations(t *testing.T) {
	const editingOwners = " editing-owner admin-owner "
	for _, test := range []struct {
		rule                   rights.Rule
		private, shared, inRun string
	}{
		{rights.Asker, owners, owners, nobody},
		{rights.AskerOrManager, owners + managers, owners + managers, nobody},
		{rights.ThreadReader, owners + managers, owners + managers, owners},
		{rights.ThreadEditor, editingOwners + managers, editingOwners + managers, nobody},
		{rights.AnswerReader, owners, owners + managers, editors},
		{rights.AnswerEditor, editingOwners, editingOwners + managers, editors},
		{rights.Commenter, owners, owners + managers, nobody},
		{rights.Reviewer, "admin-owner", managers, nobody},
	} {
		wantAllowed(t, test.rule, rights.Standing{}, test.private)
		wantAllowed(t, test.rule, rights.Standing{Reviewable: true}, test.shared)
		wantAllowed(t, test.rule, rights.Standing{InReview: true}, test.shared)
		wantAllowed(t, test.rule, rights.Standing{InRun: true}, test.inRun)
		// A workspace can make every new conversation reviewable, which must not open a run's.
		wantAllowed(t, test.rule, rights.Standing{InRun: true, Reviewable: true}, test.inRun)
	}
}
