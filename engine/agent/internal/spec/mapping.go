package spec

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Template is the JSON that an agent is sent, with placeholders such as {{question}} in its texts.
type Template map[string]any

// Placeholder finds one, and its name.
var Placeholder = regexp.MustCompile(`\{\{\s*(\w+)\s*\}\}`)

var (
	placeholders = strings.Fields("question messages history thread session conversation_id mode catalog dialect as_of")
	replyFields  = strings.Fields("sql answer columns rows truncated asked_back error steps thread input_tokens output_tokens")
)

// UnmarshalYAML keeps a date as it is written, and explains a placeholder that lacks its quotes.
func (t *Template) UnmarshalYAML(node *yaml.Node) error {
	if err := prepareTemplate(node); err != nil {
		return err
	}
	return node.Decode((*map[string]any)(t))
}

func prepareTemplate(node *yaml.Node) error {
	for i, child := range node.Content {
		isKey := node.Kind == yaml.MappingNode && i%2 == 0
		if isKey && child.Kind != yaml.ScalarNode {
			return fmt.Errorf(`line %d: put a placeholder in quotes, as in "{{question}}"`, child.Line)
		}
		if isKey && child.Tag != "!!merge" || child.Tag == "!!timestamp" {
			child.Tag = "!!str"
		}
		if err := prepareTemplate(child); err != nil {
			return err
		}
	}
	return nil
}

// eachText visits the texts of a template's value, with the key that each stands under.
func eachText(key string, value any, visit func(key, text string)) {
	switch v := value.(type) {
	case string:
		visit(key, v)
	case []any:
		for _, item := range v {
			eachText(key, item, visit)
		}
	case Template:
		eachText(key, map[string]any(v), visit)
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			eachText(key, v[key], visit)
		}
	}
}

// Uses reports whether the template has one of some placeholders.
func (t Template) Uses(names ...string) (found bool) {
	eachText("", t, func(_, text string) {
		for _, match := range Placeholder.FindAllStringSubmatch(text, -1) {
			found = found || slices.Contains(names, match[1])
		}
	})
	return found
}

func (t Template) check() (err error) {
	eachText("", t, func(key, text string) {
		matches := Placeholder.FindAllStringSubmatch(text, -1)
		if matches == nil && text != "" && secretName.MatchString(key) {
			err = fmt.Errorf("connection: %s in request: %s", key, useEnvironment)
		}
		for _, match := range matches {
			if !slices.Contains(placeholders, match[1]) {
				err = fmt.Errorf("connection: request has no placeholder %s: use %s", match[0], strings.Join(placeholders, ", "))
			}
		}
	})
	return err
}

// checkProtocol checks what a connection says about the form of its requests and replies.
func (c *Connection) checkProtocol() error {
	switch {
	case c.GenieSpace != "" && (c.OpenAIModel+c.MCPTool != "" || len(c.Request)+len(c.Reply) > 0):
		return errors.New("connection: genie_space goes with none of request, reply, openai_model and mcp_tool")
	case c.OpenAIModel != "" && (c.MCPTool != "" || c.URL == ""):
		return errors.New("connection: openai_model goes with url, and not with command or mcp_tool")
	case c.OpenAIModel != "" && (c.Request["model"] != nil || c.Request["stream"] != nil || c.Request.Uses("messages")):
		return errors.New("connection: beside openai_model, assay sets model and stream, and adds the conversation to messages")
	case c.OpenAIModel == "" && len(c.Request) > 0 && !c.Request.Uses("question", "messages"):
		return errors.New(`connection: request must have "{{question}}" or "{{messages}}" in it`)
	case c.OpenAIModel == "" && len(c.Reply) > 0 && c.Reply["sql"]+c.Reply["answer"]+c.Reply["rows"] == "":
		return errors.New("connection: reply must say where sql, answer or rows is, as in {sql: output.query}")
	}
	for _, field := range slices.Sorted(maps.Keys(c.Reply)) {
		if !slices.Contains(replyFields, field) || c.Reply[field] == "" {
			return fmt.Errorf("connection: reply gives a path for any of %s; check %q", strings.Join(replyFields, ", "), field)
		}
	}
	return c.Request.check()
}
