package assistant

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/model"
	"github.com/assay-eval/assay/engine/state/proposals"
)

const mostSources = 12

// ask reports whether it got a usable reply. If not, the advice says so and goes on without.
func (j *job) ask(ctx context.Context, request model.Request, into any) bool {
	if j.model == nil {
		return false
	}
	reply, err := j.model.Ask(ctx, request)
	if fault.CodeOf(err) == fault.Unavailable {
		j.model = nil
	}
	if err != nil {
		j.note("A part is missing: %s.", err)
		return false
	}
	if json.Unmarshal([]byte(reply), into) != nil {
		j.note("A part is missing: the model's reply is not the JSON that it was asked for.")
		return false
	}
	return true
}

// textsSchema is that of an object of texts, in the order in which the model is to write them.
func textsSchema(names ...string) json.RawMessage {
	properties := strings.Join(names, `":{"type":"string"},"`)
	required := strings.Join(names, `","`)
	return fmt.Appendf(nil, `{"type":"object","properties":{"%s":{"type":"string"}},"required":["%s"]}`, properties, required)
}

// source is something that a person wrote.
type source struct {
	proposals.Citation
	text string
}

const (
	rulesSchema = `{"type":"object","properties":{"rules":{"type":"array","maxItems":3,"items":{"type":"object",
		"properties":{"source":{"type":"integer"},"rule":{"type":"string"}},"required":["source","rule"]}}},"required":["rules"]}`
	rulesTask = "People wrote these numbered lines to a data agent. " +
		"Find the lines that define a business term or state a rule. " +
		"Write each as one rule for the agent, with the number of its line as source. " +
		"Keep all names and numbers. A plain question gives no rule."
)

var rulesExample = model.Turn{
	User: "[1] How many tickets were opened in May?\n" +
		"[2] No, a ticket is stale after 30 days without a reply. How many are stale?",
	Reply: `{"rules": [{"source": 2, "rule": "A ticket is stale after 30 days without a reply."}]}`,
}

// proposeRules has the model find definitions in what people wrote.
// A rule is dropped unless the line that it cites exists and bears it out.
func (j *job) proposeRules(ctx context.Context, sources []source) error {
	sources = sources[:min(len(sources), mostSources)]
	lines := lists.Times(len(sources), func(i int) string {
		return fmt.Sprintf("[%d] %s", i+1, phrase.Excerpt(sources[i].text, 500))
	})
	var reply struct {
		Rules []struct {
			Source int
			Rule   string
		}
	}
	request := model.Request{
		System: rulesTask, Earlier: []model.Turn{rulesExample}, User: strings.Join(lines, "\n"),
		Schema: json.RawMessage(rulesSchema), MaxTokens: 300,
	}
	if len(sources) == 0 || !j.ask(ctx, request, &reply) {
		return nil
	}
	for _, found := range reply.Rules {
		if found.Source < 1 || found.Source > len(sources) || !bearsOut(sources[found.Source-1].text, found.Rule) {
			j.note("A proposal of the model was dropped, as what it cites does not exist or does not say so.")
			continue
		}
		s := sources[found.Source-1]
		why := "Someone wrote: “" + phrase.Excerpt(s.text, 300) + "”"
		from := proposals.New{Reason: why, Citations: []proposals.Citation{s.Citation}}
		if err := j.propose(ctx, proposals.Lesson{Instruction: found.Rule}, from); err != nil {
			return err
		}
	}
	return nil
}

var figure = regexp.MustCompile(`\d+`)

// invents reports whether a text has a number that its source lacks.
func invents(source, text string) bool {
	known := figure.FindAllString(source, -1)
	return slices.ContainsFunc(figure.FindAllString(text, -1), func(n string) bool { return !slices.Contains(known, n) })
}

// bearsOut reports whether a rule is a statement, with no new number and mostly its source's words.
func bearsOut(source, rule string) bool {
	own, known := termsOf(rule), termsOf(source)
	shared := lists.Count(own, func(term string) bool { return slices.Contains(known, term) })
	return shared > 0 && 2*shared >= len(own) && !invents(source, rule) && !strings.HasSuffix(strings.TrimSpace(rule), "?")
}
