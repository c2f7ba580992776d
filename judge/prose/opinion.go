package prose

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine/model"
)

var verdicts = []string{"yes", "no", "unsure"}

var errUnusable = errors.New("the model's reply is not in the form that was asked for")

// opinion is the model's reply.
type opinion struct {
	Reason  string `json:"reason"`
	Verdict string `json:"verdict"`

	confidence float64 // 0 if the server does not tell
}

func (o opinion) rounded() float64 { return math.Round(1000*o.confidence) / 1000 }

func (o opinion) quoted() string {
	if reason := phrase.OneLine(o.Reason); reason != "" {
		return " It says: “" + reason + "”"
	}
	return ""
}

// ask takes the verdict from the first token of the reply. A model that begins otherwise is asked for JSON.
func (j Judge) ask(ctx context.Context, question datasets.Question, truth string) (opinion, error) {
	if j.CriticPrompt != "" {
		return j.opinionOn(ctx, criticRequest(j.CriticPrompt, question, truth), j.Model.Choose)
	}
	o, err := j.opinionOn(ctx, verdictRequest(question, truth), j.Model.Begin)
	if errors.Is(err, errUnusable) {
		return j.opinionOn(ctx, jsonRequest(question, truth), j.Model.Choose)
	}
	return o, err
}

type asker func(context.Context, model.Request, ...string) (text string, confidence float64, err error)

// opinionOn stores only a reply that it can use, so that another is asked for the next time.
func (j Judge) opinionOn(ctx context.Context, request model.Request, ask asker) (opinion, error) {
	reply, known, err := j.storedReply(ctx, request)
	if err == nil && !known {
		reply.Text, reply.Confidence, err = ask(ctx, request, verdicts...)
	}
	if err != nil {
		return opinion{}, err
	}
	o, err := readOpinion(reply.Text)
	o.confidence = reply.Confidence
	if err == nil {
		err = j.storeReply(ctx, request, reply)
	}
	return o, err
}

// readOpinion takes only the bare word or the JSON. Searching a reply for "yes" would find it in anything.
func readOpinion(reply string) (o opinion, err error) {
	if json.Unmarshal([]byte(reply), &o) != nil {
		o = opinion{Verdict: strings.ToLower(strings.Trim(reply, " \n.\"'"))}
	}
	if o.Verdict == "unclear" { // Fabric's word
		o.Verdict = "unsure"
	}
	if !slices.Contains(verdicts, o.Verdict) {
		return o, errUnusable
	}
	return o, nil
}

// reasonFor asks the model why it said no. The verdict stands without a reason, so a reply of no use gives "".
func (j Judge) reasonFor(ctx context.Context, question datasets.Question, truth string) (string, error) {
	request := reasonRequest(question, truth)
	reply, known, err := j.storedReply(ctx, request)
	if err == nil && !known {
		reply.Text, err = j.Model.Ask(ctx, request)
	}
	if isOfOneRequest(err) {
		return "", nil
	}
	if err == nil {
		err = j.storeReply(ctx, request, reply)
	}
	var o opinion
	_ = json.Unmarshal([]byte(reply.Text), &o)
	return o.Reason, err
}

// isOfOneRequest reports whether an error leaves the model fit for the next request.
func isOfOneRequest(err error) bool {
	return errors.Is(err, model.ErrTooLong) || errors.Is(err, model.ErrCutShort) || errors.Is(err, errUnusable)
}
