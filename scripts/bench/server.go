package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"sync"
	"time"

	"github.com/assay-eval/assay/datasets"
)

const (
	storedMessages = 100_000
	clients        = 50
	readingTime    = 20 * time.Second
)

type session struct {
	*http.Client
	url, token string
}

// call panics on any error, which is how the benchmark fails.
func (s session) call(ctx context.Context, method, path string, body any, into io.Writer) {
	var payload io.Reader
	if body != nil {
		payload = bytes.NewReader(must(json.Marshal(body)))
	}
	request := must(http.NewRequestWithContext(ctx, method, s.url+"/api/v1"+path, payload))
	request.Header = http.Header{"Authorization": {"Bearer " + s.token}, "Content-Type": {"application/json"}}
	response, err := s.Do(request)
	if err == nil {
		defer response.Body.Close()
		if response.StatusCode >= http.StatusMultipleChoices {
			panic(fmt.Sprintf("%s %s: %s", method, path, must(io.ReadAll(response.Body))))
		}
		_, err = io.Copy(into, response.Body)
	}
	if ctx.Err() == nil {
		check(err)
	}
}

// serve starts a server with a new admin for each name, and returns their sessions.
func (t tpch) serve(names ...string) (sessions []session, stop func()) {
	for _, name := range names {
		var issued struct{ Token string }
		addUser := exec.Command(*binary, "user", "add", name, "--admin", "--json", "--dir", t.workspace)
		check(json.Unmarshal(must(addUser.Output()), &issued))
		client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 2 * clients}}
		sessions = append(sessions, session{Client: client, token: issued.Token})
	}
	command := exec.Command(*binary, "serve", "--addr", "127.0.0.1:0", "--json", "--timeout", "10m", "--dir", t.workspace)
	output := must(command.StdoutPipe())
	check(command.Start())
	var started struct{ URL string }
	check(json.NewDecoder(output).Decode(&started))
	for i := range sessions {
		sessions[i].url = started.URL
	}
	return sessions, func() {
		_ = command.Process.Signal(os.Interrupt)
		_ = command.Wait()
	}
}

// fairness sets the slowest of one user's small queries against those on an idle server, while another takes all she can.
func (t tpch) fairness() {
	sessions, stopServer := t.serve("greedy", "patient")
	defer stopServer()
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	slowest := func() (seconds float64) {
		for range 20 {
			start := time.Now()
			sessions[1].call(ctx, "POST", "/sql", map[string]string{"sql": "SELECT 42"}, io.Discard)
			seconds = max(seconds, time.Since(start).Seconds())
			time.Sleep(100 * time.Millisecond)
		}
		return seconds
	}
	slowest() // starts a worker
	idle := slowest()
	sessions[0].startRun(ctx, 10_000)
	const endless = "SELECT count(*) FROM range(1000000000000000) WHERE hash(range) = 1"
	for range 20 {
		go sessions[0].call(ctx, "POST", "/sql", map[string]string{"sql": endless}, io.Discard)
	}
	time.Sleep(2 * time.Second)
	baseline := fmt.Sprintf("ten times the idle %.3f s, or a second", idle)
	slower("The slowest SELECT 42 beside another's run and 20 endless queries", slowest(), baseline, max(10*idle, 1), 1)
}

// server sets the time that readers wait on a busy server against that on an idle one.
func (t tpch) server() {
	sessions, stopServer := t.serve("reader")
	defer stopServer()
	t.storeHistory()
	s := sessions[0]

	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	isRunning := func(run int) bool {
		var reply bytes.Buffer
		s.call(ctx, "GET", fmt.Sprint("/runs/", run, "?limit=1"), nil, &reply)
		return bytes.Contains(reply.Bytes(), []byte(`"status":"running"`))
	}
	s.startRun(ctx, 100)
	for isRunning(1) {
		time.Sleep(time.Second)
	}
	idle, _ := s.read(ctx)
	s.startRun(ctx, 10_000)
	go func() {
		for ctx.Err() == nil {
			s.call(ctx, "POST", "/sql/export", map[string]string{"sql": "FROM lineitem"}, io.Discard)
		}
	}()
	busy, requests := s.read(ctx)
	if !isRunning(2) {
		panic("the run ended before the readers did")
	}
	title := fmt.Sprintf("95th percentile of %d reads by %d clients, during a run and an export", requests, clients)
	slower(title, busy, "the idle server", idle, 5)
}

func (s session) startRun(ctx context.Context, size int) {
	questions := make([]datasets.Question, size)
	for i := range questions {
		const sum = "SELECT l_linenumber, sum(l_extendedprice) FROM %s WHERE l_orderkey > %d GROUP BY 1"
		questions[i] = datasets.Question{
			Question:    fmt.Sprint("Sales after order ", i),
			ExpectedSQL: fmt.Sprintf(sum, "lines", i),
			ActualSQL:   fmt.Sprintf(sum, "shuffled", i),
		}
	}
	s.call(ctx, "POST", "/runs", map[string]any{"questions": questions}, io.Discard)
}

// read has every client ask for lists and details without a pause, and returns the 95th percentile of their waits.
func (s session) read(ctx context.Context) (seconds float64, requests int) {
	waits := make([][]float64, clients)
	end := time.Now().Add(readingTime)
	var reading sync.WaitGroup
	for client := range clients {
		random := rand.New(rand.NewPCG(1, uint64(client)))
		reading.Go(func() {
			for start := time.Now(); start.Before(end); start = time.Now() {
				paths := []string{
					fmt.Sprint("/agents/orders/messages?limit=50&offset=", random.IntN(1000)),
					"/agents/orders/messages?limit=50&rating=fix",
					"/agents/orders/conversations?limit=50", "/agents/orders/summary", "/runs",
					fmt.Sprint("/messages/", 1+random.IntN(storedMessages)),
					fmt.Sprint("/conversations/", 1+random.IntN(storedMessages/4)),
					"/runs/1?limit=50", fmt.Sprint("/runs/1/results/", 1+random.IntN(100)),
				}
				s.call(ctx, "GET", paths[random.IntN(len(paths))], nil, io.Discard)
				waits[client] = append(waits[client], time.Since(start).Seconds())
			}
		})
	}
	reading.Wait()
	all := slices.Sorted(slices.Values(slices.Concat(waits...)))
	return all[len(all)*95/100], len(all)
}
