// Package naming reads the names of tables and columns as English words: l_extendedprice is "extended price".
package naming

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/kljensen/snowball/english"

	"github.com/assay-eval/assay/datasets/lists"
)

var (
	//go:embed words.txt
	wordList   string
	vocabulary = readWords()

	wordPattern = regexp.MustCompile(`\p{Lu}+[\p{Ll}\pM]*|[\p{Ll}\p{Lo}\pM]+|\pN+`)
	frequency   = regexp.MustCompile(`^(.+) (hourly|daily|weekly|monthly|yearly)$`)
	// speakable passes a word that the vocabulary lacks, but not the likes of kpx.
	speakable = regexp.MustCompile(`^\pL*[aeiouy\P{Latin}À-ɏ]\pL*$`)
)

func readWords() map[string]string {
	_, list, _ := strings.Cut(wordList, "\n")
	words := map[string]string{}
	for entry := range strings.FieldsSeq(list) {
		short, long, isShort := strings.Cut(entry, "=")
		if !isShort {
			long = short
		}
		words[short] = strings.ReplaceAll(long, "_", " ")
	}
	return words
}

// Split returns the words of a text in lower case. It splits snake_case and camelCase too.
func Split(text string) []string {
	return lists.Map(wordPattern.FindAllString(text, -1), strings.ToLower)
}

// Stem returns what a word has in common with its other forms.
func Stem(word string) string { return english.Stem(word, true) }

// AnyWord returns a test for a text that has one of some words, or its plural.
func AnyWord(words string) func(string) bool {
	return regexp.MustCompile(`\b(` + strings.Join(strings.Fields(words), "|") + `)s?\b`).MatchString
}

// Words spells a name out. It parts words that run together, and writes abbreviations in full.
func Words(name string) string {
	var words []string
	for _, word := range Split(name) {
		words = append(words, part(word)...)
	}
	return frequency.ReplaceAllString(strings.Join(slices.Compact(words), " "), "$2 $1")
}

// spelled returns a word of the vocabulary, or its plural, in full. For any other it returns "".
func spelled(word string) string {
	if long, known := vocabulary[word]; known {
		return long
	}
	if long, known := vocabulary[singular(word)]; known && len(word) > 3 {
		return plural(long)
	}
	return ""
}

// part returns the fewest known words that make up a word. If there are none, it parts only an ending that tells a key.
func part(word string) []string {
	fewest := map[int][]string{0: {}}
	for end := 1; end <= len(word); end++ {
		for start := range end {
			before, isReached := fewest[start]
			next := spelled(word[start:end])
			isShorter := fewest[end] == nil || len(before)+1 < len(fewest[end])
			if isReached && next != "" && standsAlone(word, start, end) && isShorter {
				fewest[end] = append(slices.Clone(before), next)
			}
		}
	}
	if words := fewest[len(word)]; words != nil {
		return words
	}
	if stem, isKey := strings.CutSuffix(word, "id"); isKey && stem != "" {
		return []string{stem, "id"}
	}
	return []string{word}
}

// standsAlone takes two letters for a word only where they often are one, as most long words have some inside.
func standsAlone(word string, start, end int) bool {
	return end-start > 2 || end-start == len(word) || slices.Contains([]string{"id", "of", "tx", "ms"}, word[start:end]) ||
		word[:end] == "is" || word[start:] == "no" || word[start:] == "at"
}

// IsClear reports whether a reader would know what some words mean.
func IsClear(words string) bool {
	isClear := func(word string) bool { return spelled(word) != "" || len(word) > 3 && speakable.MatchString(word) }
	return words != "" && lists.All(strings.Fields(words), isClear)
}

// WithoutPrefix takes off what all the names begin with, as l_ or sbTx.
func WithoutPrefix(names []string) []string {
	if len(names) < 2 {
		return names
	}
	prefix := names[0]
	for !lists.All(names, func(name string) bool { return len(name) > len(prefix) && name[:len(prefix)] == prefix }) {
		if prefix == "" {
			return names
		}
		prefix = prefix[:len(prefix)-1]
	}
	if at := strings.LastIndexAny(prefix, "_ "); at >= 0 {
		prefix = prefix[:at+1]
	} else {
		prefix = unmarkedPrefix(names, prefix)
	}
	return lists.Map(names, func(name string) string { return name[len(prefix):] })
}

// unmarkedPrefix returns as much of a shared beginning as leaves the most names clear, so that sales and salaries keep theirs.
func unmarkedPrefix(names []string, shared string) (prefix string) {
	most := 1
	for length := range len(shared) + 1 {
		known := lists.Count(names, func(name string) bool {
			words := strings.Fields(Words(name[length:]))
			return len(words) > 0 && unicode.IsLetter(rune(name[length])) && spelled(words[0]) != ""
		})
		if known >= most {
			most = known
			prefix = shared[:length]
		}
	}
	return prefix
}
