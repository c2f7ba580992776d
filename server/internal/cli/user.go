package cli

import (
	"context"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state/accounts"
	"github.com/assay-eval/assay/server/internal/service"
)

func (a *app) userCommand() *cobra.Command {
	var admin bool
	add := a.command("add NAME", "Add a user, and print her token once", func(ctx context.Context, args []string) error {
		issued, err := a.service.AddUser(ctx, args[0], admin)
		if err != nil {
			return err
		}
		if admin {
			return a.printToken(issued, "serve")
		}
		return a.printToken(issued, "user", "grant", issued.Name, "AGENT", "view")
	})
	add.Flags().BoolVar(&admin, "admin", false, "she manages users, data and every agent")

	var label string
	token := a.command("token NAME", "Make another token for a user", func(ctx context.Context, args []string) error {
		issued, err := accounts.Issue(ctx, a.workspace, args[0], label)
		if err != nil {
			return err
		}
		return a.printToken(issued)
	})
	token.Flags().StringVar(&label, "label", "", "what it is for")

	return group("user", "Add users of the server, and give them rights and tokens",
		add,
		a.command("list", "List the users", a.listUsers),
		a.command("show NAME", "Show a user's rights and tokens", a.showUser),
		a.command("grant NAME AGENT RIGHT", "Give a user the right view, edit or manage on an agent, or none", a.grant),
		token,
		a.command("revoke NAME TOKEN-ID", "Revoke one of a user's tokens", a.revoke),
		a.command("remove NAME", "End a user's tokens and rights", a.removeUser))
}

func (a *app) printToken(issued *accounts.Issued, next ...string) error {
	a.bare = true
	a.note("The server now needs a token for every request. This is one for %s, and cannot be shown again:", issued.Name)
	a.say("%s", issued.Token)
	if next != nil {
		a.next(next...)
	}
	return a.document(issued)
}

func (a *app) listUsers(ctx context.Context, _ []string) error {
	all, err := accounts.List(ctx, a.workspace)
	if err != nil {
		return err
	}
	list := grid{header: []string{"user", "admin"}}
	for _, user := range all {
		list.add(user.Name, user.Admin)
	}
	if len(all) == 0 {
		a.say("There are no users yet.")
		a.next("user", "add", "NAME", "--admin")
	} else {
		a.grid("", list)
	}
	return a.document(service.UserList{Users: all, Total: len(all)})
}

func (a *app) showUser(ctx context.Context, args []string) error {
	user, err := accounts.Find(ctx, a.workspace, args[0])
	if err != nil {
		return err
	}
	grants, err := accounts.GrantsTo(ctx, a.workspace, user)
	if err != nil {
		return err
	}
	tokens, err := accounts.Tokens(ctx, a.workspace, user.Name)
	if err != nil {
		return err
	}
	a.say("%s", a.bold(user.Name))
	if user.Admin {
		a.say("  is an admin")
	}
	for _, grant := range grants {
		a.say("  may %s %s", grant.Level, grant.Agent)
	}
	for _, token := range tokens {
		a.say("  token %d of %s  %s", token.ID, token.CreatedAt.Local().Format("2006-01-02"), oneLine(token.Label))
	}
	return a.document(map[string]any{"name": user.Name, "admin": user.Admin, "rights": grants, "tokens": tokens})
}

func (a *app) grant(ctx context.Context, args []string) error {
	if err := accounts.SetLevel(ctx, a.workspace, args[0], args[1], accounts.Level(args[2])); err != nil {
		return err
	}
	return a.showUser(ctx, args)
}

func (a *app) revoke(ctx context.Context, args []string) error {
	id, err := strconv.ParseInt(args[1], 10, 64)
	if err != nil {
		return fault.Errorf(fault.Invalid, "give the token's number, as assay user show %s lists it", args[0])
	}
	if err := a.service.RevokeToken(ctx, args[0], id); err != nil {
		return err
	}
	return a.showUser(ctx, args)
}

func (a *app) removeUser(ctx context.Context, args []string) error {
	if err := accounts.Remove(ctx, a.workspace, args[0]); err != nil {
		return err
	}
	a.say("Removed %s, whose conversations and runs stay.", args[0])
	return a.document(map[string]string{"name": args[0]})
}
