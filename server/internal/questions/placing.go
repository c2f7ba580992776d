package questions

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
)

// origin is a question of a run, on its way into an agent's benchmark.
type origin struct {
	turns []datasets.Question // the question, after the earlier turns of its conversation
	home  benchmarks.Kept     // zero unless that benchmark has had it
	peers []string            // the ids there of its phrasings in the run
}

func (o origin) asked() datasets.Question { return o.turns[len(o.turns)-1] }

func originOf(
	ctx context.Context, workspace *engine.Workspace, name string, run benchmarks.Header, id string,
) (o origin, _ error) {
	version, err := agent.Get(ctx, workspace, name, agent.Sandbox, 0)
	if err != nil {
		return o, err
	}
	past, err := benchmarks.PastOf(ctx, workspace, run)
	if err != nil {
		return o, err
	}
	byDefault, _, _ := workspace.DataVersion(ctx, "") // with several catalogs there may be none
	usual := cmp.Or(version.Catalog(), byDefault)
	last := datasets.Places(past.Questions)[id]
	asked := past.Questions[last]
	for at, q := range past.Questions {
		home := past.Homes[q.ID]
		// A later agent of the same name has other versions.
		if isHere := strings.EqualFold(home.Agent, name) && home.Version <= version.Number; isHere && at == last {
			o.home = home
		} else if isHere && q.Group != "" && q.Group == asked.Group {
			o.peers = append(o.peers, home.ID)
		}
		if at == last || at < last && q.Conversation != "" && q.Conversation == asked.Conversation {
			if q.Catalog == "" && !strings.EqualFold(run.Catalog, usual) {
				q.Catalog = run.Catalog
			}
			o.turns = append(o.turns, q)
		}
	}
	return o, nil
}

// place makes the change one about a run's question, which it adds if need be.
func (e *editor) place(o origin) (err error) {
	asked := o.asked()
	if e.Connection == nil && e.Catalog != "" && asked.Catalog != "" && !strings.EqualFold(e.Catalog, asked.Catalog) {
		return fault.Errorf(fault.Conflict,
			"the question is about catalog %s, and agent %s reads %s: keep it with an agent that reads %[1]s",
			asked.Catalog, e.Name, e.Catalog)
	}
	if e.about, err = find(e.Benchmark, o.home.ID); err == nil {
		if datasets.Wording(e.Benchmark[e.about].Question) == datasets.Wording(asked.Question) {
			return nil
		}
		return fault.Errorf(fault.Conflict,
			"question %s of the benchmark has other words than this result's: edit it there", o.home.ID)
	}
	at, shared := e.sameTurns(o.turns)
	if e.about = at; shared == len(o.turns) {
		return nil
	}
	conversation := namesIn(e.Benchmark, conversationOf).own(asked.Conversation)
	if shared > 0 {
		conversation = e.Benchmark[at].Conversation
	}
	groups := namesIn(e.Benchmark, groupOf)
	for _, q := range e.Benchmark {
		if q.Group != "" && slices.Contains(o.peers, q.ID) {
			groups.give(asked.Group, q.Group)
		}
	}
	for _, q := range o.turns[shared:] {
		q.Group, q.Conversation = groups.own(q.Group), conversation
		if e.ids[q.ID] { // a file numbers its questions in its own way
			q.ID = ""
		}
		e.Benchmark = append(e.Benchmark, q)
	}
	e.about = len(e.Benchmark) - 1
	return e.check()
}

// sameTurns finds the last of some turns in the benchmark, or else a conversation that ends on an earlier one.
// It returns the position of that question, and how many of the turns it and those before it are.
func (e *editor) sameTurns(turns []datasets.Question) (position, shared int) {
	wanted, isTalk := datasets.Identities(turns), turns[0].Conversation != ""
	isLast := map[int]bool{}
	for _, talk := range talksIn(e.Benchmark) {
		isLast[talk[len(talk)-1]] = true
	}
	for at, identity := range datasets.Identities(e.Benchmark) {
		n := slices.Index(wanted, identity) + 1
		if n > shared && (e.Benchmark[at].Conversation != "") == isTalk && (n == len(turns) || isLast[at]) {
			position, shared = at, n
		}
	}
	return position, shared
}
