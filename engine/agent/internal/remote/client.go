package remote

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/backoff"
)

// client talks to the configured address and no other.
type client struct {
	http    *http.Client
	header  http.Header
	secrets secrets
}

func newClient(c spec.Connection, hidden secrets) client {
	transport := &http.Transport{IdleConnTimeout: time.Minute, ForceAttemptHTTP2: true}
	if proxy, err := url.Parse(c.Proxy); c.Proxy != "" && err == nil {
		transport.Proxy = http.ProxyURL(proxy)
	}
	header := http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json"}, "User-Agent": {"assay"}}
	for name, value := range c.Headers {
		header.Set(name, value)
	}
	for name, variable := range c.HeadersEnv {
		header.Set(name, strings.TrimSpace(os.Getenv(variable)))
	}
	if c.TokenEnv != "" {
		header.Set("Authorization", "Bearer "+strings.TrimSpace(os.Getenv(c.TokenEnv)))
	}
	return client{&http.Client{Transport: transport, CheckRedirect: sameOrigin}, header, hidden}
}

// sameOrigin also stops at a redirect that would drop the question by turning a POST into a GET.
func sameOrigin(next *http.Request, before []*http.Request) error {
	const most = 5
	first := before[0]
	same := next.URL.Host == first.URL.Host && next.URL.Scheme == first.URL.Scheme && next.Method == first.Method
	if !same || len(before) > most {
		return http.ErrUseLastResponse
	}
	return nil
}

// send waits out a rate limit for as long as ctx allows. It repeats a GET that fails,
// so that one lost poll does not make the question be asked again.
func (c client) send(ctx context.Context, method, address string, body []byte, record func(spec.Step)) ([]byte, error) {
	const mostFailures = 3
	for failures := 0; ; {
		status, header, reply, err := c.once(ctx, method, address, body)
		problem := strconv.Itoa(status) + " " + http.StatusText(status)
		switch {
		case len(reply) > maxReply:
			return nil, errTooLong
		case err != nil:
			problem = c.secrets.Replace(err.Error())
		case status/100 == 2:
			if method != "GET" {
				record(spec.Step{Kind: "request", Input: method + " " + address, Output: problem})
			}
			return reply, nil
		case status/100 == 3:
			problem += ", a redirect that assay does not follow: put the final address in url"
		default:
			problem += ": " + c.secrets.excerpt(reply)
		}
		record(spec.Step{Kind: "request", Input: method + " " + address, Error: problem})
		if status != http.StatusTooManyRequests {
			failedPoll := method == "GET" && (err != nil || status >= 500)
			toldToRetry := status == http.StatusServiceUnavailable && header.Get("Retry-After") != ""
			failures++
			if !failedPoll && !toldToRetry || failures == mostFailures {
				return nil, down("%s", problem)
			}
		}
		if err := backoff.Sleep(ctx, retryAfter(header)); err != nil {
			return nil, down("%s", problem)
		}
	}
}

func (c client) once(ctx context.Context, method, address string, body []byte) (int, http.Header, []byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(body))
	if err != nil {
		return 0, nil, nil, err
	}
	request.Header = c.header.Clone()
	response, err := c.http.Do(request)
	if err != nil {
		return 0, nil, nil, err
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(io.LimitReader(response.Body, maxReply+1))
	return response.StatusCode, response.Header, reply, err
}

func retryAfter(header http.Header) time.Duration {
	const least = 100 * time.Millisecond
	if seconds, err := strconv.ParseInt(header.Get("Retry-After"), 10, 32); err == nil {
		return max(least, time.Duration(seconds)*time.Second)
	}
	if moment, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		return max(least, time.Until(moment))
	}
	return time.Second
}

// endpoint is the one address of an agent or an MCP server.
type endpoint struct {
	client
	address string
}

func (e endpoint) exchange(ctx context.Context, request []byte, record func(spec.Step)) ([]byte, error) {
	return e.send(ctx, "POST", e.address, request, record)
}
