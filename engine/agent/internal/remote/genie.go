package remote

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/backoff"
)

// polling is the waits between looks at something that Genie is still at.
func polling() backoff.Waits {
	return backoff.Waits{Next: 100 * time.Millisecond, Longest: 5 * time.Second, Factor: 2}
}

// The types of a failed message that are Genie's answer to this question. Any other is an outage.
var (
	wrongQuery = regexp.MustCompile(`^(SQL_EXECUTION|INVALID_SQL|DESCRIBE_QUERY_INVALID_SQL|MISSING_SQL_QUERY|GENERATED_SQL|` +
		`FUNCTION_ARGUMENTS|FUNCTION_CALL|INVALID_FUNCTION_CALL|ILLEGAL_PARAMETER)`)
	lostReply = regexp.MustCompile(`CONTEXT_EXCEEDED|CONTENT_FILTER|MAX_TOKEN_LENGTH|ATTACHMENT_TOO_LONG|` +
		`INVALID_CHAT_COMPLETION_JSON`)
)

// space is a Genie space, reached through its conversation API.
type space struct {
	client
	api, id string
}

type message struct {
	ID           string `json:"id"`
	MessageID    string `json:"message_id"`
	Conversation string `json:"conversation_id"`
	Status       string `json:"status"`
	Error        struct{ Type, Error string }
	Attachments  []struct {
		ID    string `json:"attachment_id"`
		Text  struct{ Content, Purpose string }
		Query struct {
			Query, Description string
			Parameters         []parameter
		}
	}
}

// newSpace takes an address as people paste it from their browser, with the page's path and query.
func newSpace(c spec.Connection, hidden secrets) (space, error) {
	page, err := url.Parse(c.URL)
	if err != nil {
		return space{}, err
	}
	s := space{newClient(c, hidden), page.Scheme + "://" + page.Host + "/api/2.0/", c.GenieSpace}
	// A host that serves several workspaces needs to be told which.
	const header = "X-Databricks-Workspace-Id"
	id := cmp.Or(s.header.Get(header), page.Query().Get("w"), page.Query().Get("o"))
	if id != "" {
		s.header.Set(header, id)
	}
	return s, nil
}

func (s space) call(ctx context.Context, prompt spec.Prompt, method, path string, body []byte, into any) error {
	reply, err := s.send(ctx, method, s.api+path, body, prompt.Record)
	if err == nil && s.secrets.decode(reply, into) != nil {
		return down("the reply is not that of the Genie API: %s", s.secrets.excerpt(reply))
	}
	return err
}

func (s space) Answer(ctx context.Context, prompt spec.Prompt) (spec.Answer, error) {
	thread := ""
	root := "genie/spaces/" + url.PathEscape(s.id)
	for _, turn := range prompt.Earlier {
		thread = cmp.Or(turn.Thread, thread)
	}
	path := root + "/start-conversation"
	if thread != "" {
		path = root + "/conversations/" + url.PathEscape(thread) + "/messages"
	}
	body, _ := json.Marshal(map[string]string{"content": prompt.Question})
	var sent message
	if err := s.call(ctx, prompt, "POST", path, body, &sent); err != nil {
		return spec.Answer{}, err
	}
	thread, id := cmp.Or(sent.Conversation, thread), cmp.Or(sent.MessageID, sent.ID)
	if thread == "" || id == "" {
		return spec.Answer{}, down("Genie's reply names no message")
	}
	path = root + "/conversations/" + url.PathEscape(thread) + "/messages/" + url.PathEscape(id)
	done, err := s.await(ctx, prompt, path)
	if err != nil {
		return spec.Answer{}, err
	}
	answer, err := s.read(ctx, prompt, path, done)
	answer.Thread = thread
	return answer, err
}

func (s space) await(ctx context.Context, prompt spec.Prompt, path string) (message, error) {
	waits := polling()
	last := ""
	for {
		var m message
		if err := s.call(ctx, prompt, "GET", path, nil, &m); err != nil {
			return m, err
		}
		if m.Status != last {
			prompt.Record(spec.Step{Kind: "status", Output: m.Status, Error: m.Error.Error})
		}
		last = m.Status
		switch m.Status {
		case "COMPLETED", "FAILED", "QUERY_RESULT_EXPIRED":
			return m, nil
		case "CANCELLED":
			return m, down("the message was cancelled in Genie")
		}
		if err := waits.Wait(ctx); err != nil {
			return m, err
		}
	}
}

func (s space) read(ctx context.Context, prompt spec.Prompt, path string, m message) (answer spec.Answer, err error) {
	var texts, questions []string
	var attachment, description string
	for _, a := range m.Attachments {
		switch {
		case a.Query.Query != "":
			answer.SQL = withValues(a.Query.Query, a.Query.Parameters)
			attachment = a.ID
			description = a.Query.Description
		case a.Text.Purpose == "FOLLOW_UP_QUESTION":
			questions = append(questions, a.Text.Content)
		case a.Text.Content != "":
			texts = append(texts, a.Text.Content)
		}
	}
	answer.Status = spec.Answered
	answer.Text = strings.Join(texts, "\n\n")
	failure := m.Error.Type + ": " + phrase.Excerpt(m.Error.Error, 500)
	switch {
	case m.Status == "FAILED" && wrongQuery.MatchString(m.Error.Type):
		answer.Status = spec.Failed
		answer.Error = failure
	case m.Status == "FAILED" && lostReply.MatchString(m.Error.Type):
		answer.Status = spec.Unusable
		answer.Error = failure
	case m.Status == "FAILED":
		return answer, down("Genie failed with %s", failure)
	case answer.SQL == "" && texts == nil && questions != nil:
		answer.Status = spec.AskedBack
		answer.Text = strings.Join(questions, "\n")
	case answer.SQL != "" && !prompt.OnlySQL:
		expired := m.Status == "QUERY_RESULT_EXPIRED"
		answer.Table, err = s.rows(ctx, prompt, path+"/attachments/"+url.PathEscape(attachment), expired)
		if errors.Is(err, errQuery) {
			answer.Status = spec.Failed
			answer.Error = err.Error()
			err = nil
		} else if err == nil && texts == nil {
			const spelled = 50
			answer.Text = strings.TrimSpace(description + "\n" + spec.Spell(answer.Table, spelled))
		}
	}
	return answer, err
}
