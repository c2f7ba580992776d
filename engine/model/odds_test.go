package model

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/ollama/ollama/api"
)

func token(text string, probability float64, rivals ...api.Logprob) api.Logprob {
	chosen := api.Logprob{TokenLogprob: api.TokenLogprob{Token: text, Logprob: math.Log(probability)}}
	for _, rival := range rivals {
		chosen.TopLogprobs = append(chosen.TopLogprobs, rival.TokenLogprob)
	}
	return chosen
}

func TestTheOddsAreThoseOfTheVerdictOrUnknown(t *testing.T) {
	t.Parallel()
	type tokens = []api.Logprob
	opening, closing := token(`{"verdict": "`, 1), token(`"}`, 1)
	yes := token("yes", 0.6, token("yes", 0.6), token("Yes", 0.1), token("no", 0.1), token("maybe", 0.2))
	no := token("no", 0.9, token("yes", 0.1))
	for name, test := range map[string]struct {
		thinking, reply tokens
		want            float64
	}{
		"spellings add up":  {nil, tokens{opening, yes, closing}, 0.875},
		"a bare word":       {nil, tokens{yes, token(".", 1)}, 0.875},
		"a word in pieces":  {nil, tokens{opening, token("uns", 0.6, token("no", 0.4)), token("ure", 1), closing}, 0.6},
		"the reason first":  {nil, tokens{token(`{"reason": "`, 1), no, token(` fault", "verdict": "`, 1), yes, closing}, 0.875},
		"after thinking":    {tokens{token(`Is it "`, 1), no, token(`"?`, 1)}, tokens{opening, yes, closing}, 0.875},
		"no other word":     {nil, tokens{opening, token("yes", 0.01, token("It", 0.9), token("The", 0.03)), closing}, 0.25},
		"no tokens":         {nil, nil, unknown},
		"no rivals":         {nil, tokens{opening, token("yes", 1), closing}, unknown},
		"only itself":       {nil, tokens{opening, token("yes", 1, token("yes", 1)), closing}, unknown},
		"none of the words": {nil, tokens{opening, token("fine", 0.5, no), closing}, unknown},
	} {
		var text strings.Builder
		for _, piece := range test.reply {
			text.WriteString(piece.Token)
		}
		reply := chatReply{Text: text.String(), Thought: test.thinking != nil}
		reply.Tokens = slices.Concat(test.thinking, test.reply)
		if got := confidenceIn(reply, []string{"yes", "no", "unsure"}); math.Abs(got-test.want) > 1e-9 {
			t.Errorf("%s gave %v, not %v", name, got, test.want)
		}
	}
}
