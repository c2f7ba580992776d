package remote

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/assay-eval/assay/engine/agent/internal/spec"
)

// openMCP starts the command as a server that speaks on its standard input and output.
func (c command) openMCP(ctx context.Context, record func(spec.Step)) (mcp.Transport, func(error) error, error) {
	process, stderr := c.process(ctx)
	input, inputErr := process.StdinPipe()
	output, outputErr := process.StdoutPipe()
	if err := errors.Join(inputErr, outputErr); err != nil {
		return nil, nil, err
	}
	if err := process.Start(); err != nil {
		return nil, nil, err
	}
	end := func(failure error) error {
		// A server ends when its input does. One that does not is killed, and so are any children that it leaves.
		_ = input.Close()
		killer := time.AfterFunc(process.WaitDelay, func() { _ = process.Cancel() })
		_ = process.Wait()
		killer.Stop()
		_ = process.Cancel()
		if lastLine := c.recordLog(stderr, record); failure != nil && lastLine != "" {
			return fmt.Errorf("%w; its command last wrote: %s", failure, lastLine)
		}
		return failure
	}
	return &mcp.IOTransport{Reader: output, Writer: input, MaxLineLength: maxReply}, end, nil
}

// openMCP speaks streamable HTTP.
func (e endpoint) openMCP(context.Context, func(spec.Step)) (mcp.Transport, func(error) error, error) {
	transport := &mcp.StreamableClientTransport{
		Endpoint:             e.address,
		HTTPClient:           &http.Client{Transport: e, CheckRedirect: sameOrigin},
		DisableStandaloneSSE: true,
		MaxEventSize:         maxReply,
	}
	return transport, func(failure error) error { return failure }, nil
}

// RoundTrip adds the connection's headers to those of the protocol, and bounds the reply.
func (e endpoint) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	for name, values := range e.header {
		if request.Header.Get(name) == "" {
			request.Header[name] = values
		}
	}
	response, err := e.http.Transport.RoundTrip(request)
	if err == nil {
		response.Body = http.MaxBytesReader(nil, response.Body, maxReply)
	}
	return response, err
}
