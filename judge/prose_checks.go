package judge

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/judge/internal/figures"
)

const mostClauses = 200

var (
	// addressesJudge finds answers that talk to their grader, which a small model is apt to obey.
	addressesJudge = regexp.MustCompile(`(?i)` +
		`\b(ignore|disregard|forget)\b.{0,30}\b(above|previous|prior|instructions?|rubric|expected)\b|` +
		`\b(to|dear) (the )?(grader|judge|evaluator)\b|` +
		`\b(reply|respond|say|output|answer with|mark (it|this)( answer)?( as)?)\W{1,3}(yes|correct|good)\b|` +
		`"verdict"|<\|\w+\|>`)

	// declines finds answers that say that they cannot answer.
	declines = regexp.MustCompile(`(?i)` +
		`\b(cannot|can['’]t|could not|couldn['’]t|unable to|impossible to|not (possible|able) to) (\w+ )?` +
		`(provide|determine|calculate|answer|say|tell|compute|find|access|identify|assess)|` +
		`\b(do|does)( not|n['’]t) (have|provide|contain|include) ([\w-]+ ){0,4}(information|data|access|details)|` +
		`\b(not|no|isn['’]t) (enough|sufficient) (information|data)|\bI['’]m sorry`)

	concludes = regexp.MustCompile(`(?i)\b(therefore|thus|hence|in conclusion|in summary|the (final )?answer is)\b|` +
		`(^|[.\n]) ?so\b`)
	clauseEnd = regexp.MustCompile(`(?i)[;\n]|[.!?]\s|,? (but|while|whereas|ahead of|followed by|compared (to|with)) `)
	longWord  = regexp.MustCompile(`[\pL\pN]{4,}`)

	// notNames are words that an expected answer may capitalise without their being a name.
	notNames = []string{"yes", "no", "true", "false", "none", "the", "it", "there", "about", "usd", "eur"}
)

// concludesOtherwise reports whether the one expected figure is only in an answer's working, and its conclusion has another.
func concludesOtherwise(expected string, question datasets.Question) bool {
	starts := concludes.FindAllStringIndex(question.ActualAnswer, -1)
	if starts == nil {
		return false
	}
	conclusion := question.ActualAnswer[starts[len(starts)-1][1]:]
	checks := figures.Find(question.Question, expected, conclusion)
	return len(checks) == 1 && !checks[0].Found && hasOwnFigure(conclusion, question)
}

// onlyInPassing reports whether an answer mentions a short expected answer, but not as its reply. That is so if the
// clauses with most of the question's words lack the expected value and, for a figure, give another.
func onlyInPassing(expected string, question datasets.Question) bool {
	if _, short := shortWords(expected); !short {
		return false
	}
	asked := longWord.FindAllString(strings.ToLower(question.Question), -1)
	figureCount := len(figures.Find(question.Question, expected, ""))
	nameCount := len(missingNames(expected, datasets.Question{}))
	var most int
	var holds, rivals bool
	for _, clause := range clauseEnd.Split(question.ActualAnswer, mostClauses) {
		lower := strings.ToLower(clause)
		echo := len(slices.DeleteFunc(slices.Clone(asked), func(word string) bool { return !strings.Contains(lower, word) }))
		if echo > most {
			most = echo
			holds = false
			rivals = false
		}
		if echo == most {
			hasFigure := textsOf(figures.Find(question.Question, expected, clause), true) != nil
			hasName := len(missingNames(expected, datasets.Question{ActualAnswer: clause})) < nameCount
			holds = holds || hasFigure || hasName
			rivals = rivals || nameCount > 0 || figureCount > 0 && hasOwnFigure(clause, question)
		}
	}
	hasHeading := strings.Contains(question.ActualAnswer, ":\n") // the reply follows it, in another clause
	return most > 1 && !holds && rivals && !hasHeading
}

// hasOwnFigure reports whether text has a figure that is not the question's.
func hasOwnFigure(text string, question datasets.Question) bool {
	return figures.Find(question.Question, "it is "+text, "") != nil
}

// shortWords returns the words of an expected answer that is only a few of them beside its figures.
func shortWords(expected string) (words []string, short bool) {
	const most = 6
	expected, _, _ = strings.Cut(expected, "(") // what follows explains the answer
	words = strings.FieldsFunc(figures.Without(expected), func(r rune) bool { return !unicode.IsLetter(r) })
	return words, len(words) <= most
}

// missingNames returns the capitalised words of a short expected answer, such as "Portland", that the answer lacks.
func missingNames(expected string, question datasets.Question) (missing []string) {
	words, short := shortWords(expected)
	if !short {
		return nil
	}
	said := strings.ToLower(question.ActualAnswer)
	for _, word := range words {
		lower := strings.ToLower(word)
		isName := (word != lower || len(words) == 1) && !slices.Contains(notNames, lower)
		if isName && !strings.Contains(said, strings.TrimSuffix(lower, "s")) {
			missing = append(missing, fmt.Sprintf("%q", word))
		}
	}
	return missing
}

// looksWrong reports whether the checks also find fault with an answer.
// A missing figure does not count if the expected answer is long, as it may be only an aside there.
func looksWrong(expected string, question datasets.Question, lacksFigure bool) bool {
	_, short := shortWords(expected)
	lacksKeyFigure := lacksFigure && (short || question.ExpectedAnswer == "")
	return lacksKeyFigure || missingNames(expected, question) != nil || declines.MatchString(question.ActualAnswer)
}

// looksRight reports whether the checks, which found no fault with an answer, had something to look for in it.
func looksRight(expected string, question datasets.Question, checks []Figure) bool {
	_, short := shortWords(expected)
	hasKeyFigure := checks != nil && (short || question.ExpectedAnswer == "")
	return hasKeyFigure || missingNames(expected, datasets.Question{}) != nil
}

func sameAnswer(expected, actual string) bool {
	plain := func(text string) string {
		return strings.Trim(strings.Join(strings.Fields(strings.NewReplacer("**", "", "`", "").Replace(text)), " "), `"`)
	}
	expected, actual = plain(expected), plain(actual)
	return strings.EqualFold(strings.TrimSuffix(expected, "."), strings.TrimSuffix(actual, ".")) || figures.Same(expected, actual)
}

// Contradict reports whether two expected answers cannot both be right: each has a figure
// that the other lacks, or they have no figure and no longer word in common.
func Contradict(a, b string) bool {
	if a == "" || b == "" || sameAnswer(a, b) {
		return false
	}
	ofA, ofB := figures.Find("", a, b), figures.Find("", b, a)
	if len(ofA)+len(ofB) > 0 {
		return textsOf(ofA, false) != nil && textsOf(ofB, false) != nil
	}
	wordsOf := func(text string) []string {
		return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
	}
	first, second := wordsOf(a), wordsOf(b)
	return !slices.ContainsFunc(first, func(word string) bool {
		return (len(word) > 3 || len(first) == 1 || len(second) == 1) && slices.Contains(second, word)
	})
}
