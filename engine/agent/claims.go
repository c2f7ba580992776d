package agent

import (
	"context"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/claims"
)

// claimsOf checks an answer's words against its rows. The answer is worth keeping even if that cannot be done.
func claimsOf(ctx context.Context, workspace *engine.Workspace, version *Version, m *Message) []claims.Claim {
	if m.Status != Answered || m.Text == "" {
		return nil
	}
	// Others will read the cells, so a query that came without rows reads only what the agent may, whoever asked.
	query := m.Query("")
	query.Within = func() (*engine.Access, error) {
		own, err := version.Sources(ctx, workspace, m.Catalog)
		if err != nil {
			return nil, err
		}
		return &own.Access, nil
	}
	sources, _ := claims.WithRows(ctx, workspace, query, m.Sources())
	return m.checkedAgainst(sources)
}

func (m *Message) checkedAgainst(sources []claims.Source) []claims.Claim {
	return claims.Check(claims.Report{Text: m.Text, Question: m.Question, Sources: sources}).Claims
}

// claimsThatStand returns those of a refreshed answer's claims that its new rows find as the old ones did, with the new cells.
// Of the others nothing fair can be said: the words were written about other data.
func (m *Message) claimsThatStand() []claims.Claim {
	was := map[[2]int]claims.Status{}
	for _, c := range m.Claims {
		was[[2]int{c.Start, c.End}] = c.Status
	}
	stands := func(c claims.Claim) bool { return was[[2]int{c.Start, c.End}] == c.Status }
	return lists.Filter(m.checkedAgainst(m.Sources()), stands)
}
