package main

import (
	"bytes"
	"database/sql"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	_ "github.com/duckdb/duckdb-go/v2" // the baselines use DuckDB with nothing of assay's in between
)

type usage struct {
	seconds, bytes float64
	repeated       float64 // of those bytes, the pages of the binary that are counted again for each further process
}

// assay runs the binary, whose output must hold want, and measures it with its workers.
func assay(workspace, want string, args ...string) usage {
	var out bytes.Buffer
	command := exec.Command(*binary, append(args, "--dir", workspace, "--json", "--timeout", "10m")...)
	command.Stdout = &out
	start := time.Now()
	done := make(chan struct{})
	peak := make(chan usage)
	check(command.Start())
	go func() { peak <- watch(command.Process.Pid, done) }()
	_ = command.Wait() // a bad verdict is a status of 1
	seconds := time.Since(start).Seconds()
	close(done)
	if !strings.Contains(out.String(), want) {
		panic(fmt.Sprintf("assay %v did not print %s: %.600s", args, want, &out))
	}
	used := <-peak
	used.seconds = seconds
	return used
}

// watch returns the highest sum of the peak resident memory of a process and of its children.
func watch(pid int, done <-chan struct{}) (peak usage) {
	for {
		pids := fmt.Sprint(pid)
		var total, mapped, mostMapped float64
		lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
		for _, list := range lists {
			children, _ := os.ReadFile(list)
			pids += " " + string(children)
		}
		for each := range strings.FieldsSeq(pids) {
			status, _ := os.ReadFile("/proc/" + each + "/status")
			total += sizeIn(status, "VmHWM:")
			mapped += sizeIn(status, "RssFile:")
			mostMapped = max(mostMapped, sizeIn(status, "RssFile:"))
		}
		if total > peak.bytes {
			peak = usage{bytes: total, repeated: mapped - mostMapped}
		}
		select {
		case <-done:
			return peak
		case <-time.After(50 * time.Millisecond):
		}
	}
}

// sizeIn returns the bytes that a field of a process's status gives, or 0 if the process has just ended.
func sizeIn(status []byte, name string) float64 {
	_, field, _ := strings.Cut(string(status), name)
	var kilobytes float64
	_, _ = fmt.Sscan(field, &kilobytes)
	return 1024 * kilobytes
}

// race runs the two in turn, so that both meet the same load, and returns the fastest time of each.
func race(ours func() usage, baseline func() float64) (best usage, bestBaseline float64) {
	best = usage{seconds: math.Inf(1)}
	bestBaseline = math.Inf(1)
	for range *tries {
		used := ours()
		best = usage{seconds: min(best.seconds, used.seconds), bytes: max(best.bytes, used.bytes)}
		bestBaseline = min(bestBaseline, baseline())
	}
	return best, bestBaseline
}

// duckDB runs setUp in a new DuckDB, and then times work.
func duckDB(setUp string, work func(*sql.DB)) float64 {
	db := must(sql.Open("duckdb", "?autoinstall_known_extensions=false"))
	defer db.Close()
	db.SetMaxOpenConns(1)
	must(db.Exec(setUp))
	start := time.Now()
	work(db)
	return time.Since(start).Seconds()
}

func attach(workspace, catalog string) string {
	return fmt.Sprintf("ATTACH '%s' (READ_ONLY); USE %s;", filepath.Join(workspace, "catalogs", catalog+".duckdb"), catalog)
}
