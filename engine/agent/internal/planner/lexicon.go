package planner

import (
	_ "embed"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/assay-eval/assay/datasets/figures"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/naming"
	"github.com/assay-eval/assay/engine/plan"
)

// cue is a part of a question's grammar, by its name in lexicon.yaml.
type cue string

//go:embed lexicon.yaml
var lexiconFile []byte

// lexicon is what words mean whatever the data.
type lexicon struct {
	exact       map[string][]sense      // by their words
	stemmed     map[string][]sense      // by their key
	paraphrases map[string][]paraphrase // by their key
	openers     map[string]bool
}

// paraphrase is some other ways to say a thing, each as its words. The first that the data has is likeliest.
type paraphrase [][]string

// These stand for words that the parser passes over.
const (
	light        cue = "light"
	verb         cue = "verb"
	verbOfAmount cue = "verb of amount"
	unknown      cue = "unknown"
)

var english = sync.OnceValue(func() *lexicon {
	var file struct {
		Cues                  map[cue][]string
		Parts                 map[plan.Part][]string
		Openers, Light, Verbs []string
		VerbsOfAmounts        []string `yaml:"verbs of amounts"`
		Paraphrases           []struct{ Words, Mean []string }
	}
	if err := yaml.Unmarshal(lexiconFile, &file); err != nil {
		panic(err) // it is built in, and every test reads it
	}
	l := &lexicon{map[string][]sense{}, map[string][]sense{}, map[string][]paraphrase{}, map[string]bool{}}
	add := func(phrases []string, s sense) {
		for _, phrase := range phrases {
			l.exact[textOf(wordsIn(phrase))] = append(l.exact[textOf(wordsIn(phrase))], s)
		}
	}
	for name, phrases := range file.Cues {
		add(phrases, sense{cue: name, cost: cueCosts[name]})
	}
	for part, phrases := range file.Parts {
		add(phrases, sense{part: part})
	}
	add(file.Light, sense{cue: light})
	for name, verbs := range map[cue][]string{verb: file.Verbs, verbOfAmount: file.VerbsOfAmounts} {
		for _, word := range verbs {
			l.stemmed[keyOf(word)] = append(l.stemmed[keyOf(word)], sense{cue: name, cost: costOfVerb})
		}
	}
	for _, p := range file.Paraphrases {
		for _, phrase := range p.Words {
			l.paraphrases[keyOf(phrase)] = append(l.paraphrases[keyOf(phrase)], lists.Map(p.Mean, strings.Fields))
		}
	}
	for _, word := range file.Openers {
		l.openers[word] = true
	}
	return l
})

// isGrammar reports whether a word is one that any question may have.
func isGrammar(word string) bool { return english().exact[word] != nil }

// word is a word of a text, a run of digits, or a mark that means something.
type word struct {
	figures.Atom
	opens bool // a sentence
}

const idleMarks = `-–—_/'’‘"“”()[]:#` + "`\n"

// wordsIn takes a text apart.
func wordsIn(text string) (words []word) {
	opens := true
	for _, atom := range figures.Atoms(text) {
		switch {
		case strings.ContainsAny(atom.Text, ".?!;"):
			opens = true
		case !strings.ContainsAny(atom.Text, idleMarks):
			words = append(words, word{atom, opens && !atom.Glued || words == nil})
			opens = false
		}
	}
	return words
}

func textOf(words []word) string {
	return strings.Join(lists.Map(words, func(w word) string { return w.Text }), " ")
}

// keyOf is the same for a name however it is ended, parted or capitalised.
func keyOf(text string) string {
	return strings.Join(lists.Map(wordsIn(text), func(w word) string { return naming.Stem(w.Text) }), "")
}
