package main

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// program is a built assay, and a folder for it to work in.
type program struct{ path, folder string }

func (p program) command(words ...string) *exec.Cmd {
	command := exec.Command(p.path, words...)
	command.Dir = p.folder
	// Nothing can listen on port 0, so the list does not depend on whether the machine has a model.
	command.Env = append(os.Environ(), "OLLAMA_HOST=127.0.0.1:0", "ASSAY_MODEL=", "ASSAY_DIR=")
	return command
}

// The parts of a command's help.
var (
	flagLine    = regexp.MustCompile(`(?m)^  (?:(-\w),|   ) (--[\w-]+)(?: (\S+))?  `)
	usageLine   = regexp.MustCompile(`Usage:\n  (.*)`)
	aliasLine   = regexp.MustCompile(`Aliases:\n  (.*)`)
	commandList = regexp.MustCompile(`(?m)^.*Commands:\n((?:  .*\n)+)`)
)

// addCommand adds a command, its flags and the commands below it, as its help shows them.
func (s surface) addCommand(assay program, words []string) error {
	help, err := assay.command(append(slices.Clone(words), "--help")...).Output()
	name := strings.Join(append([]string{"assay"}, words...), " ")
	if err != nil {
		return fmt.Errorf("%s --help: %w", name, err)
	}
	s.addHelp(name, string(help))
	for _, list := range commandList.FindAllStringSubmatch(string(help), -1) {
		for line := range strings.Lines(list[1]) {
			word := strings.Fields(line)[0]
			if err := s.addCommand(assay, append(slices.Clone(words), word)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s surface) addHelp(name, help string) {
	subject := "command " + name
	s.add(subject, "runs")
	if usage := usageLine.FindStringSubmatch(help); usage != nil {
		arguments := strings.TrimSuffix(strings.TrimPrefix(usage[1], name), "[flags]")
		for i, argument := range strings.Fields(arguments) {
			s.add(subject, fmt.Sprint("takes argument ", i+1))
			if !strings.HasPrefix(argument, "[") {
				s.add(subject, fmt.Sprint(demand, "argument ", i+1))
			}
			if strings.Contains(argument, "…") {
				s.add(subject, "takes any number")
			}
		}
	}
	if aliases := aliasLine.FindStringSubmatch(help); aliases != nil {
		for alias := range strings.SplitSeq(aliases[1], ", ") {
			s.add(subject, "called "+alias)
		}
	}
	for _, match := range flagLine.FindAllStringSubmatch(help, -1) {
		shorthand, flag, kind := match[1], "flag "+name+" "+match[2], match[3]
		s.add(flag, cmp.Or(kind, "bool"))
		if strings.HasPrefix(kind, "RUN|") { // a run's number is one of the things that it takes
			s.add(flag, "int")
		}
		if shorthand != "" {
			s.add(flag, shorthand)
		}
	}
}

var sessionFiles = map[string]string{
	"t.csv":      "n,kind\n1,a\n2,a\n3,b\n",
	"twice.sql":  "CREATE FUNCTION twice(x) AS 2 * x",
	"faulty.csv": "question,expected_sql\nBroken?,SELECT nope\n",
	"answers.csv": "question,expected_sql,actual_sql,tags,label\n" +
		"Least?,SELECT 1,SELECT min(n) FROM t,easy,good\nAll?,SELECT n FROM t,SELECT n + 1 FROM t,easy,bad\n",
	"bot.sh": `cat >/dev/null; echo '{"sql": "SELECT 1 AS n", "answer": "One.", "steps": ["counted"]}'`,
	"bot.yaml": "catalog: local\ntables: [t]\ninstructions: [Be brief.]\nconnection: {command: [sh, bot.sh]}\n" +
		"benchmark: [{question: Greatest, expected_sql: SELECT max(n) FROM t}]",
}

// session has the commands that print JSON with no model to ask. After a change to it, write released.txt again.
const session = `version
load t.csv
tables
sql "FROM t"
sql "FROM t" -o rows.csv
sql "FROM nowhere"
function add twice.sql
function list
function drop twice
compare --expected "SELECT n FROM t" --actual "SELECT n + 1 FROM t"
lint faulty.csv
run answers.csv
resume 1
regrade 1 --baseline 1
runs
show 1
diff 1 2
export 1 -o run.csv
agent import bot.yaml
agent publish bot
agent list
agent export bot
ask bot Least?
run --agent bot
diagnostics bot
diagnostics --answer 1
assist answer 1 "Count every row."
assist answer 1 "Leave out kind b."
assist conversation 1
assist run 3
assist week bot
proposal list
proposal accept 1
proposal dismiss 2
user add ann --admin
user add bob
user grant bob bot edit
user token bob
user revoke bob 2
user show bob
user list
user remove bob
doctor
backup copy
demo --mode chat --dir demo`

// addOutputs adds the fields that the session's commands print with --json.
func (s surface) addOutputs(assay program) error {
	for name, text := range sessionFiles {
		if err := os.WriteFile(filepath.Join(assay.folder, name), []byte(text), 0o600); err != nil {
			return err
		}
	}
	for line := range strings.SplitSeq(session, "\n") {
		splitter := csv.NewReader(strings.NewReader(line + " --json"))
		splitter.Comma = ' '
		words, err := splitter.Read()
		if err != nil {
			return err
		}
		command := assay.command(words...)
		printed, failure := command.Output() // a command that fails prints a document too
		var document any
		if err := json.Unmarshal(printed, &document); err != nil {
			return fmt.Errorf("assay %s --json printed %q: %w", line, printed, cmp.Or(failure, err))
		}
		subject := "output assay " + line + " $"
		s.add(subject, fmt.Sprint("exit status ", command.ProcessState.ExitCode()))
		s.addValue(subject, document)
	}
	return nil
}

func (s surface) addValue(subject string, value any) {
	switch value := value.(type) {
	case map[string]any:
		s.add(subject, "object")
		for key, field := range value {
			s.addValue(subject+"."+key, field)
		}
	case []any:
		s.add(subject, "array")
		for _, item := range value {
			s.addValue(subject+"[]", item)
		}
	case string:
		s.add(subject, "string")
	case float64:
		s.add(subject, "number")
	case bool:
		s.add(subject, "boolean")
	}
}
