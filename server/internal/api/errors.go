package api

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/dustin/go-humanize"
	"github.com/gofiber/fiber/v2"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/option"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/server/internal/service"
)

// ErrorEnvelope is the body of every failed request, and what a failed command prints with --json.
type ErrorEnvelope struct {
	Failure Failure `json:"error"`
	status  int
}

// Failure says what went wrong.
type Failure struct {
	Code    fault.Code `json:"code" enum:"invalid,unauthorized,forbidden,not_found,conflict,limit,unavailable,query_failed,timeout,unsupported_dialect,internal"` //nolint:lll // a tag cannot be wrapped
	Message string     `json:"message"`
	Options []string   `json:"options,omitempty" doc:"The fields or options that it is about, such as date_order"`
}

func (e *ErrorEnvelope) Error() string { return e.Failure.Message }

// GetStatus makes it a huma.StatusError.
func (e *ErrorEnvelope) GetStatus() int { return e.status }

var statuses = map[fault.Code]int{
	fault.Invalid:     http.StatusBadRequest,
	fault.NotLoggedIn: http.StatusUnauthorized,
	fault.Forbidden:   http.StatusForbidden,
	fault.NotFound:    http.StatusNotFound,
	fault.Conflict:    http.StatusConflict,
	fault.Limit:       http.StatusRequestEntityTooLarge,
	fault.Query:       http.StatusUnprocessableEntity,
	fault.Timeout:     http.StatusUnprocessableEntity,
	fault.Unsupported: http.StatusUnprocessableEntity,
	fault.Internal:    http.StatusInternalServerError,
	fault.Unavailable: http.StatusServiceUnavailable,
}

// Envelope wraps an error of assay's own.
func Envelope(err error) *ErrorEnvelope {
	failure := Failure{Code: fault.CodeOf(err), Message: err.Error(), Options: option.Of(err)}
	if errors.Is(err, service.ErrBusy) || errors.Is(err, engine.ErrBusy) {
		return &ErrorEnvelope{failure, http.StatusTooManyRequests}
	}
	return &ErrorEnvelope{failure, statuses[failure.Code]}
}

// InputFault gives a code to an error met while reading a user's questions.
func InputFault(err error) error {
	if errors.Is(err, datasets.ErrLimit) {
		return fault.Errorf(fault.Limit, "%w", err)
	}
	return fault.Errorf(fault.Invalid, "%w", err)
}

var fieldInLocation = regexp.MustCompile(`^(?:query|body)\.(\w+)`)

// statusEnvelope wraps a refusal by Fiber or huma.
func statusEnvelope(status int, message string, details ...error) *ErrorEnvelope {
	const mostDetails = 5
	var found, options []string
	for _, err := range details[:min(len(details), mostDetails)] {
		if detail, ok := errors.AsType[*huma.ErrorDetail](err); ok {
			found = append(found, detail.Location+": "+detail.Message) // without the value, which can be the whole body
			if field := fieldInLocation.FindStringSubmatch(detail.Location); field != nil {
				options = append(options, field[1])
			}
		} else if err != nil {
			found = append(found, err.Error())
		}
		if errors.Is(err, errNotWhole) {
			status = http.StatusBadRequest // huma blames the server
		}
	}
	switch status {
	case http.StatusUnprocessableEntity:
		status = http.StatusBadRequest // here 422 is for queries
	case http.StatusRequestEntityTooLarge:
		message = fmt.Sprintf("the request is over the limit of %s", humanize.Bytes(maxBody))
	}
	envelope := &ErrorEnvelope{Failure{fault.Invalid, cmp.Or(strings.Join(found, "; "), message), options}, status}
	for code, mapped := range statuses {
		if mapped == status {
			envelope.Failure.Code = code
		}
	}
	return envelope
}

func init() {
	huma.NewError = func(status int, message string, details ...error) huma.StatusError {
		return statusEnvelope(status, message, details...)
	}
}

func sendError(c *fiber.Ctx, err error) error {
	envelope := Envelope(err)
	if refusal, ok := errors.AsType[*fiber.Error](err); ok {
		envelope = statusEnvelope(refusal.Code, refusal.Message)
	}
	c.Status(envelope.status)
	if envelope.status == http.StatusUnauthorized {
		c.Set(fiber.HeaderWWWAuthenticate, "Bearer")
	}
	if strings.HasPrefix(c.Path(), databricksPrefix) {
		return c.JSON(envelope.forGenie())
	}
	return c.JSON(envelope)
}
