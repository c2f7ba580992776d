package python_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/assay-eval/assay/datasets/internal/python"
)

var spellings = [][2]string{
	{`[None, True, False, null, true]`, `[null,true,false,null,true]`},
	{`[nan, inf, -inf, NaT, <NA>, np.nan, np.True_]`, `[null,"Infinity","-Infinity",null,null,null,true]`},
	{`[-0.0, 1e-07, 1., .5, 1.50, 123456789012345678901234567890]`, `[-0.0,1e-07,1,0.5,1.50,123456789012345678901234567890]`},
	{`[(), (1), (1,), (1, 2,), [1,], {1, 2}, set(), frozenset({1}), {}]`, `[[],1,[1],[1,2],[1],[1,2],[],[1],{}]`},
	{`{'b': 1, 2: 2, None: 3, (1, 2): 4,}`, `{"b":1,"2":2,"null":3,"[1,2]":4}`},
	{`['it\'s', "it's", '''a'b''', u'a', r'a\n\'', 'None']`, `["it's","it's","a'b","a","a\\n\\'","None"]`},
	{`'\n\t\\\x41\101\u00e9\U0001F600\d \0'`, `"\n\t\\AAé😀\\d \u0000"`},
	{`[b'a\x00\xff\u1', bytearray(b'a')]`, `["a\\x00\\xFF\\x5Cu1","a"]`},
	{`[Decimal('1.50'), decimal.Decimal('-1E+3'), Decimal('NaN')]`, `[1.50,-1E+3,null]`},
	{`[datetime.date(2025, 1, 2), datetime.time(3, 4)]`, `["2025-01-02","03:04:00"]`},
	{`datetime.datetime(2025, 1, 2, 3, 4, 5, 600)`, `"2025-01-02 03:04:05.0006"`},
	{`datetime.datetime(2025, 1, 2, 0, 0, tzinfo=datetime.timezone.utc)`, `"2025-01-02 00:00:00+00:00"`},
	{`datetime.datetime(2025, 7, 2, 0, 0, tzinfo=zoneinfo.ZoneInfo(key='Europe/Paris'))`, `"2025-07-02 00:00:00+02:00"`},
	{
		`datetime.datetime(2025, 1, 2, 0, 0, tzinfo=datetime.timezone(datetime.timedelta(days=-1, seconds=68400)))`,
		`"2025-01-02 00:00:00-05:00"`,
	},
	{`Timestamp('2025-01-02 00:00:00+0000', tz='UTC')`, `"2025-01-02 00:00:00+0000"`},
	{`[np.float64(1.0), np.int64(2), np.str_('a'), np.float64(nan), UUID('1-2')]`, `[1.0,2,"a",null,"1-2"]`},
	{"[array(['a',\n  None], dtype=object), array([1., 2.]), array(['a'], dtype='U1')]", `[["a",null],[1,2],["a"]]`},
	{`[Row(name='bolt', qty=4)]`, `[{"name":"bolt","qty":4}]`},
}

func TestValuesAreRespelled(t *testing.T) {
	for _, c := range spellings {
		if got, err := python.AsJSON(c[0]); string(got) != c[1] {
			t.Errorf("%s gives %s (%v)", c[0], got, err)
		}
	}
}

func TestOnlyWhatMayBeYAMLIsLeftToIt(t *testing.T) {
	for text, isOther := range map[string]bool{
		``: true, `{status: open}`: true, `['O''Brien']`: true, `[007]`: true, `[2025-01-02]`: true, `['a`: true, `[1] 2`: true,
		`[1,,]`: true, `{1: 2, 3}`: true, `{{'a': 1}: 2}`: true, strings.Repeat("[", 101) + strings.Repeat("]", 101): true,
		`[(bolt, 4)]`: false, `[None, bolt]`: false, `[Point(1)]`: false, `[datetime.date(2025, 2, 30)]`: false,
		`[Decimal('x')]`: false, `[{'a': datetime.timedelta(days=1)}]`: false, strings.Repeat("(", 1e6): false,
	} {
		got, err := python.AsJSON(text)
		if err == nil || errors.Is(err, python.ErrOtherSyntax) != isOther {
			t.Errorf("%.40s gives %s (%v)", text, got, err)
		}
	}
}

func TestRandomValuesReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		printed, want := randomValue(random, 4)
		if got, err := python.AsJSON(printed); string(got) != want {
			t.Fatalf("%s gives %s (%v), not %s", printed, got, err, want)
		}
	}
}

// randomValue spells one value twice.
func randomValue(random *rand.Rand, depth int) (inPython, inJSON string) {
	kind := random.IntN(6)
	switch {
	case kind == 0:
		known := spellings[random.IntN(len(spellings))]
		return known[0], known[1]
	case kind == 1:
		digits := fmt.Sprint(random.NormFloat64() * float64(random.Int64()>>random.IntN(64)))
		return digits, digits
	case kind == 2 || depth == 0:
		return randomText(random)
	}
	var printed string
	var items []string
	for range random.IntN(4) {
		item, want := randomValue(random, depth-1)
		if kind == 5 {
			key, wantKey := randomText(random)
			item, want = key+": "+item, wantKey+":"+want
		}
		printed += item + ", "
		items = append(items, want)
	}
	brackets := map[int]string{3: "[][]", 4: "()[]", 5: "{}{}"}[kind]
	return brackets[:1] + printed + brackets[1:2], brackets[2:3] + strings.Join(items, ",") + brackets[3:]
}

func randomText(random *rand.Rand) (inPython, inJSON string) {
	letters := []rune("aN '\"\\\n\t\x00(),:]#é\u2028😀")
	quote := []rune(`'"`)[random.IntN(2)]
	var text string
	for range random.IntN(8) {
		letter := letters[random.IntN(len(letters))]
		text += string(letter)
		switch {
		case letter == quote || letter == '\\':
			inPython += `\` + string(letter)
		case letter < ' ':
			inPython += fmt.Sprintf(`\x%02x`, letter)
		case random.IntN(4) == 0:
			inPython += fmt.Sprintf(`\U%08x`, letter)
		default:
			inPython += string(letter)
		}
	}
	encoded, _ := json.Marshal(text)
	return string(quote) + inPython + string(quote), string(encoded)
}

func FuzzAsJSON(f *testing.F) {
	for _, c := range spellings {
		f.Add(c[0])
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got, err := python.AsJSON(text); err == nil && !json.Valid(got) {
			t.Errorf("%q gives %s", text, got)
		}
	})
}
