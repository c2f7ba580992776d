package datasets

import (
	"crypto/sha256"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Identity is equal for two questions if they are the same question: the same words, about the same data,
// after the same turns. An id, a group and a conversation's name are no part of it, as each file has its own.
type Identity struct {
	Words         string
	Circumstances string
	After         [sha256.Size]byte // zero unless it is a follow-up
}

// Identities returns that of each question of a benchmark.
func Identities(questions []Question) []Identity {
	identities := make([]Identity, len(questions))
	said := map[string][sha256.Size]byte{}
	for i, q := range questions {
		id := Identity{Wording(q.Question), q.Circumstances(), said[q.Conversation]}
		if q.Conversation != "" {
			said[q.Conversation] = sha256.Sum256(append(id.After[:], id.Words...))
		}
		identities[i] = id
	}
	return identities
}

// Circumstances is equal for questions whose queries run on the same data with the same values.
func (q Question) Circumstances() string {
	return strings.ToLower(q.Catalog) + "\n" + q.AsOf + "\n" + q.Parameters.String()
}

// TruthFields decide which answers to a question are right. Its phrasings share them.
var TruthFields = FieldsIn(Truth, Circumstance)

// SameTruth reports whether two questions grade every answer alike.
func SameTruth(a, b Question) bool { return Differences(a, b, TruthFields) == nil }

// Wording is a question's text without the differences that retyping it brings: case, spacing and the marks around words.
func Wording(question string) string {
	const around = `!?¿¡…"'“”„‘’«»()？。`
	var words []string
	for word := range strings.FieldsSeq(folded(question)) {
		word = strings.TrimRight(strings.TrimLeft(word, around), around+".,;:") // a point in front makes .5 of 5
		if word != "" {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

// folded is text in one case, spacing and Unicode form. Ids are made from it, so it never changes.
func folded(text string) string {
	return strings.ToLower(strings.Join(strings.Fields(norm.NFC.String(text)), " "))
}

// Places returns the position of each question, by its id.
func Places(questions []Question) map[string]int {
	places := make(map[string]int, len(questions))
	for at, q := range questions {
		places[q.ID] = at
	}
	return places
}

// IsFollowUp reports whether the question comes after other turns.
func (id Identity) IsFollowUp() bool { return id.After != [sha256.Size]byte{} }
