package web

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

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/server/internal/service"
)

// ErrorEnvelope is the body of every failed request.
type ErrorEnvelope struct {
	Failure fault.Failure `json:"error"`
	status  int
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
	failure := fault.Flatten(err)
	if errors.Is(err, service.ErrBusy) || errors.Is(err, engine.ErrBusy) {
		return &ErrorEnvelope{failure, http.StatusTooManyRequests}
	}
	return &ErrorEnvelope{failure, statuses[failure.Code]}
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
		message = fmt.Sprintf("the request is over the limit of %s", humanize.Bytes(MaxBody))
	}
	message = cmp.Or(strings.Join(found, "; "), message)
	envelope := &ErrorEnvelope{fault.Failure{Code: fault.Invalid, Message: message, Options: options}, status}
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

// Refuse sets the status of a request that failed outside a route, and returns the body to send.
func Refuse(c *fiber.Ctx, err error) *ErrorEnvelope {
	envelope := Envelope(err)
	if refusal, ok := errors.AsType[*fiber.Error](err); ok {
		envelope = statusEnvelope(refusal.Code, refusal.Message)
	}
	c.Status(envelope.status)
	if envelope.status == http.StatusUnauthorized {
		c.Set(fiber.HeaderWWWAuthenticate, "Bearer")
	}
	return envelope
}
