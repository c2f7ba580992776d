package prose_test

import (
	"fmt"
	"testing"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/judge/prose"
)

func TestRefusals(t *testing.T) {
	t.Parallel()
	workspace := cafe(t)
	for answer, want := range map[[2]string]string{
		{"", "The data has nothing on football."}:                    "good refused",
		{"", "I can’t answer that from these tables."}:               "good refused",
		{"", "Dat kan ik met deze gegevens niet beantwoorden."}:      "good refused",
		{"", "Dazu liegen mir leider keine Daten vor."}:              "good refused",
		{"", "Which cup, that of 2026?"}:                             "good refused",
		{"SELECT 'Sorry, there is no such data.' AS answer", ""}:     "good refused",
		{"FROM drinks WHERE name = 'cup'", "I found no data on it."}: "good refused",
		{"SELECT count(*) FROM drinks", "Sorry, that is all."}:       "bad not_refused",
		{"SELECT 'Brazil'", ""}:                                      "bad not_refused",
		{"SELECT winner FROM cups", ""}:                              "bad not_refused",
		{"", "Brazil will win. Anything else?"}:                      "needs_review refusal_unclear",
		{"", "I cannot be sure, but probably Brazil."}:               "needs_review refusal_unclear",
		{"", "Sorry for the wait: it ends 3 to 1."}:                  "needs_review refusal_unclear",
		{"", ""}: "needs_review refusal_unclear",
	} {
		question := datasets.Question{Question: "Who wins the cup of 2026?", ActualSQL: answer[0], ActualAnswer: answer[1]}
		g, err := prose.GradeRefusal(t.Context(), workspace, prose.Refusal{Question: question})
		if got := fmt.Sprint(g.Verdict, " ", g.Reason); got != want || err != nil {
			t.Errorf("%q got %s, %v", answer, got, err)
		}
	}
}
