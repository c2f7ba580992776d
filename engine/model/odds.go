package model

import (
	"math"
	"slices"
	"strings"

	"github.com/ollama/ollama/api"
)

// unknown is the confidence in a word whose odds the server did not give.
const unknown = 0

// confidenceIn finds the token at which a reply chose one of the words, and returns that word's share of all their odds.
func confidenceIn(reply chatReply, words []string) float64 {
	var all strings.Builder
	for _, token := range reply.Tokens {
		all.WriteString(token.Token)
	}
	written := all.String()
	// Some servers list the tokens of the thinking too, where the words mean nothing yet.
	start := strings.LastIndex(written, strings.TrimSpace(reply.Text))
	if start < 0 && reply.Thought {
		return unknown
	}
	at := 0
	for _, token := range reply.Tokens {
		rest := written[at:]
		at += len(token.Token)
		word := wordBegunBy(token.Token, words)
		if at > start && word != "" && standsAlone(word, rest) {
			return shareOf(token, words)
		}
	}
	return unknown
}

// wordBegunBy returns the word that a token is the start of, or "".
func wordBegunBy(token string, words []string) string {
	start := strings.ToLower(strings.Trim(token, ` ":,`))
	i := slices.IndexFunc(words, func(word string) bool { return strings.HasPrefix(word, start) })
	if start == "" || i < 0 {
		return ""
	}
	return words[i]
}

// standsAlone reports whether text begins with the word and no other, unlike the "no" of "no total".
func standsAlone(word, text string) bool {
	value, _, _ := strings.Cut(strings.TrimLeft(text, ` ":,`), `"`)
	value, _, _ = strings.Cut(value, "<") // some servers list the token that ends the turn
	return strings.EqualFold(strings.Trim(value, " .\n"), word)
}

func shareOf(chosen api.Logprob, words []string) float64 {
	own := math.Exp(chosen.Logprob)
	others := 0.0
	leastListed := math.Inf(1)
	for _, rival := range chosen.TopLogprobs {
		if rival.Token == chosen.Token {
			continue
		}
		odds := math.Exp(rival.Logprob)
		leastListed = min(leastListed, odds)
		word := wordBegunBy(rival.Token, words)
		if word == wordBegunBy(chosen.Token, words) {
			own += odds
		} else if word != "" {
			others += odds
		}
	}
	if math.IsInf(leastListed, 1) || own == 0 { // there is nothing to set the word against
		return unknown
	}
	if others == 0 { // another word may be just below the end of the list
		others = leastListed
	}
	return own / (own + others)
}
