package draft

import (
	"context"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/naming"
	"github.com/assay-eval/assay/engine/model"
)

const rewording = "Reword the question as a colleague might type it, in one sentence with the same meaning. " +
	"Keep every name, quoted value, date and number exactly, and add nothing. Reply in JSON."

var (
	phrasingSchema = json.RawMessage(`{"type":"object","properties":{"question":{"type":"string"}},"required":["question"]}`)
	workedExamples = []model.Turn{
		{User: `For each region, what is the total weight across parcels with status "lost"?`,
			Reply: `{"question": "Give me the total weight of parcels whose status is \"lost\", per region."}`},
		{User: "Which 3 drivers have the most trips?", Reply: `{"question": "Who are the top 3 drivers by number of trips?"}`},
	}

	// firstSentence ends before those that say which columns and groups to give, which a phrasing keeps as they are.
	firstSentence = regexp.MustCompile(`^(?:"[^"]*"|[^"])*?[.?](?: |$)`)
	literal       = regexp.MustCompile(`"[^"]*"|\d+(?:\.\d+)?`)

	// fillers can come and go. Any other word must stay, or give way to one that means the same.
	fillers = strings.Fields(`a across all among an and any are as at be been break broken by can could did do does down each
		every find for get give had has have i in is it its know like list me of on our per please s see show tell that the their
		there to us want was we were what where which who whose with would you how many much number count`)
	sameMeaning = map[string]string{
		"sum": "total", "combined": "total", "mean": "average", "percent": "percentage", "distinct": "different",
		"unique": "different", "top": "highest", "most": "highest", "largest": "highest", "greatest": "highest",
		"smallest": "lowest", "without": "no", "during": "in",
	}
)

// addPhrasings has a model word some questions anew, spread from easy to hard. No model is no fault.
func (p *Proposed) addPhrasings(ctx context.Context, settings Settings) error {
	if settings.Phrasings <= 0 {
		return nil
	}
	found, err := model.Find(ctx, settings.Model)
	if err != nil && !errors.Is(err, model.ErrNone) {
		p.note("There are no phrasings: %s.", err)
	}
	if err != nil {
		return ctx.Err()
	}
	count, asked, refused := len(p.Questions), min(settings.Phrasings, len(p.Questions)), 0
	for n := asked - 1; n >= 0; n-- {
		at := n * count / asked
		text, err := reword(ctx, found, p.Questions[at].Question)
		if err != nil {
			p.note("Some phrasings are missing: %s.", err)
			return ctx.Err()
		}
		if text == "" {
			refused++
			continue
		}
		p.Questions[at].Group = p.Questions[at].ID
		phrasing := p.Questions[at]
		phrasing.ID, phrasing.Question = phrasing.ID+"b", text
		p.Questions = slices.Insert(p.Questions, at+1, phrasing)
	}
	if refused > 0 {
		p.note("%d of the model's %d phrasings are left out, as they changed too much or nothing.", refused, asked)
	}
	return nil
}

// reword returns "" if the model's words cannot be trusted to ask the same.
func reword(ctx context.Context, m *model.Model, question string) (string, error) {
	first := strings.TrimSpace(firstSentence.FindString(question))
	request := model.Request{System: rewording, Earlier: workedExamples, User: first, Schema: phrasingSchema, MaxTokens: 150}
	text, err := m.Ask(ctx, request)
	if err != nil && !errors.Is(err, model.ErrCutShort) {
		return "", err
	}
	var reply struct{ Question string }
	_ = json.Unmarshal([]byte(text), &reply) // one that is no JSON has no question
	other := strings.Join(strings.Fields(reply.Question), " ")
	if first == "" || datasets.Wording(other) == datasets.Wording(first) || !slices.Equal(gist(other), gist(first)) {
		return "", nil
	}
	return other + question[len(first):], nil
}

// gist returns a sentence's values and numbers, and the stems of the words that bear its meaning.
func gist(sentence string) []string {
	kept := literal.FindAllString(sentence, -1)
	for _, word := range naming.Split(literal.ReplaceAllString(sentence, " ")) {
		if same, has := sameMeaning[word]; has {
			word = same
		}
		if !slices.Contains(fillers, word) {
			kept = append(kept, naming.Stem(word))
		}
	}
	if counting.MatchString(sentence) {
		kept = append(kept, "#")
	}
	slices.Sort(kept)
	return slices.Compact(kept)
}

var counting = regexp.MustCompile(`(?i)\b(how many|number of|count|the most)\b`)
