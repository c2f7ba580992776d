package datasets_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay-eval/assay/datasets"
)

// readLog returns the rows of a log as "question|SQL|catalog|number of returned rows", or its error.
func readLog(t *testing.T, name, content string, opts datasets.LogOptions) string {
	path := write(t, filepath.Join(t.TempDir(), name), content)
	var rows []string
	_, err := datasets.ReadLog(path, opts, func(row datasets.Logged) error {
		returned := ""
		if result := row.Result(); result != nil {
			returned = fmt.Sprint(len(result.Rows))
		}
		rows = append(rows, strings.TrimRight(strings.Join([]string{row.Question, row.SQL, row.Catalog, returned}, "|"), "|"))
		return nil
	})
	if err != nil {
		return strings.TrimPrefix(err.Error(), path+": ")
	}
	return strings.Join(rows, "\n")
}

func TestLogsAreReadAsTheyAreKept(t *testing.T) {
	const one = "One?|SELECT 1"
	for _, c := range []struct{ name, content, want string }{
		{"titled.csv", "Bot log\n\nTime;User Question;Generated SQL\n9:00;One?;SELECT 1\n", one},
		{"gaps.csv", "question,sql\nOne?,SELECT 1\nOne?,SELECT 1\nHi,\n,SELECT 2\n", one + "\n" + one + "\nHi\n|SELECT 2"},
		{"placeholders.csv", "question,sql\nOne?,SELECT 1\nHi,NULL\nBye,None\n", one + "\nHi\nBye"},
		{"query is the SQL.csv", "prompt,query\nOne?,SELECT 1\n", one},
		{"query is the question.csv", "query,sql\nOne?,SELECT 1\n", one},
		{"both by their contents.csv", "query,code\nOne?,SELECT 1\n", one},
		{"the agent's before the right one.csv", "question,sql,generated_sql\nOne?,SELECT 9,SELECT 1\n", one},
		{"catalog.tsv", "db_id\tquestion\tsql\nshop\tOne?\tSELECT 1\n", one + "|shop"},
		{"tries.json", `{"logs": [{"question": "One?", "sql": ["SELEC 1", "SELECT 1"]}]}`, one},
		{"list.yaml", "- {user_query: 'One?', sql_query: SELECT 1}\n", one},
		{"nested.jsonl", `{"inputs": {"question": "One?"}, "outputs": {"sql": "SELECT 1", "rows": [[1], [2]]}}`, one + "||2"},
		{"python in cells.csv", "input,output\n{'question': 'One?'},{'sql': 'SELECT 1'}\n", one},
		{"python's escapes.csv", "input,output\n{'question': 'One?'},{'sql': 'SELECT 1\\nFROM t'}\n", one + "\nFROM t"},
		{"json in cells.csv", `input,output` + "\n" + `"{""question"": ""One?""}","{""sql"": ""SELECT 1""}"`, one},
		{
			"chat.jsonl",
			`{"messages": [{"role": "user", "content": "Hi"}, {"role": "user", "content": [{"text": "One?"}]},` +
				`{"role": "assistant", "content": "SELECT 1"}]}` + "\n" + `{"messages": [{"role": "user", "content": "Hi"}]}`,
			one + "\nHi",
		},
		{
			"replies.csv", "question,response\nOne?,SELECT 1\nTwo?,\"Here:\n```sql\nSELECT 2\n```\"\nWhy?,I cannot say.\n",
			one + "\nTwo?|Here:\n```sql\nSELECT 2\n```\nWhy?",
		},
		{
			"results.csv", "question,sql,result\nOne?,SELECT 1,\"[(1,), (2,)]\"\nOne?,SELECT 1,ok\nOne?,SELECT 1,[]\n" +
				"One?,SELECT 1,\"{\"\"error\"\": 1}\"\nOne?,SELECT 1,\"[\"\"a.csv\"\"]\"\n",
			one + "||2" + strings.Repeat("\n"+one, 4),
		},
		{
			"late.jsonl", strings.Repeat(`{"question": "Hi"}`+"\n", 1500) + `{"question": "One?", "sql": "SELECT 1"}`,
			strings.Repeat("Hi\n", 1500) + one,
		},
		{"header only.csv", "question,sql\n", "there are no rows in it"},
		{
			"two queries.csv", "question,a,b\nOne?,SELECT 1,SELECT 2\n",
			"cannot tell which column holds the SQL: name it with --sql-column; found question, a, b",
		},
		{
			"no question.csv", "Frage,sql\nEins?,SELECT 1\n",
			"cannot tell which column holds the questions: name it with --question-column; found Frage, sql",
		},
	} {
		if got := readLog(t, c.name, c.content, datasets.LogOptions{}); got != c.want {
			t.Errorf("%s: got\n%.300s\nwant\n%.300s", c.name, got, c.want)
		}
	}
}

func TestALogsColumnsCanBeNamed(t *testing.T) {
	const content = "Frage;Abfrage;sql\nEins?;SELEC 1;SELECT 9\n"
	for want, opts := range map[string]datasets.LogOptions{
		"Eins?|SELEC 1": {QuestionColumn: "frage", SQLColumn: "Abfrage"},
		`it has no column "Code" for --sql-column; found Frage, Abfrage, sql`: {QuestionColumn: "Frage", SQLColumn: "Code"},
	} {
		if got := readLog(t, "log.csv", content, opts); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestALogsAnswersInWordsAreFound(t *testing.T) {
	const fenced = "It is 1.\n```sql\nSELECT 1\n```"
	for _, c := range []struct{ content, column, want string }{
		{"question,sql,answer\nOne?,SELECT 1,It is 1.\n", "", "It is 1."},
		{"question,sql,answer,actual_answer\nOne?,SELECT 1,Right,Given\n", "", "Given"},
		{"question,response\nOne?,\"" + fenced + "\"\n", "", fenced},
		{"question,response\nOne?,SELECT 1\n", "", ""},
		{"question,sql,output\nOne?,SELECT 1,\"[(1,)]\"\n", "", ""},
		{"question,sql,Antwort\nOne?,SELECT 1,Eins\n", "antwort", "Eins"},
		{"question,sql\nOne?,SELECT 1\n", "words", `it has no column "words" for --answer-column; found question, sql`},
	} {
		var got string
		path := write(t, filepath.Join(t.TempDir(), "log.csv"), c.content)
		_, err := datasets.ReadLog(path, datasets.LogOptions{AnswerColumn: c.column}, func(row datasets.Logged) error {
			got = row.Answer
			return nil
		})
		if err != nil {
			got = strings.TrimPrefix(err.Error(), path+": ")
		}
		if got != c.want {
			t.Errorf("%q gave %q", c.content, got)
		}
	}
}

func FuzzLog(f *testing.F) {
	f.Add(`{"input": {"question": "One?"}, "sql": ["SELECT 1"], "rows": [[1]]}`, true)
	f.Add("prompt,sql,result\n\"[{'role': 'user', 'content': 'One?'}]\",SELECT 1,\"{\"\"rows\"\": [1]}\"\n", false)
	f.Fuzz(func(t *testing.T, content string, isJSON bool) {
		name := "log.csv"
		if isJSON {
			name = "log.jsonl"
		}
		if first := readLog(t, name, content, datasets.LogOptions{}); first != readLog(t, name, content, datasets.LogOptions{}) {
			t.Errorf("it is read in two ways, one of them %s", first)
		}
	})
}
