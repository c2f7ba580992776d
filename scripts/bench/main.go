// Command bench prints assay's speed and memory beside baselines from the same
// run. assay is timed as the built binary, start-up included. It needs Linux.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
	"sync"
)

var (
	binary = flag.String("binary", "bin/assay", "the assay to measure")
	python = flag.String("python", "", "a Python with the peers installed")
	spider = flag.String("spider", "", "the folder of Spider's dev.json, databases and predictions")
	only   = flag.String("only", "shapes,variants,meaning,large,export,server,fairness,delta,postgres,audit,spider", "the parts")
	tries  = flag.Int("tries", 3, "runs of each measurement; the fastest counts")
)

func main() {
	flag.Parse()
	dir := must(os.MkdirTemp("", "assay-bench"))
	defer os.RemoveAll(dir)
	wanted := func(part string) bool { return slices.Contains(strings.Split(*only, ","), part) }

	fmt.Println("| Measure | assay | Baseline | Ratio | Goal |\n|---|--:|---|--:|---|")
	data := sync.OnceValue(func() tpch { return newTPCH(dir) })
	for _, part := range []struct {
		name string
		run  func()
	}{
		{"shapes", func() { usual.measure(dir) }},
		{"variants", func() {
			for _, variant := range variants {
				variant.measure(dir)
			}
		}},
		{"meaning", func() { usual.meaning(dir) }},
		{"large", func() { growth(dir) }},
		{"export", func() { data().export() }},
		{"server", func() { data().server() }},
		{"fairness", func() { data().fairness() }},
		{"delta", func() { data().delta() }},
		{"postgres", func() { data().postgres() }},
		{"audit", func() { data().audit() }},
	} {
		if wanted(part.name) {
			part.run()
		}
	}
	if wanted("spider") && *spider == "" {
		log.Print("Skipped the Spider run: give its folder, as in make bench SPIDER=path")
	} else if wanted("spider") {
		spiderRun(dir)
	}
}

// slower reports how many times the baseline's time assay takes.
func slower(measure string, assay float64, baseline string, seconds, most float64) {
	ratio := assay / seconds
	fmt.Printf("| %s | %.2f s | %s: %.2f s | %.2f× the time | at most %g×: %s |\n",
		measure, assay, baseline, seconds, ratio, most, held(ratio <= most))
}

// faster reports how many times as fast as a peer assay is.
func faster(measure string, assay float64, peer string, seconds, least float64) {
	ratio := seconds / assay
	fmt.Printf("| %s | %.2f s | %s: %.2f s | %.1f× as fast | at least %g×: %s |\n",
		measure, assay, peer, seconds, ratio, least, held(ratio >= least))
}

// within reports peak memory against a cap.
func within(measure string, used usage, most float64) {
	fmt.Printf("| %s | %.0f MB, %.1f s | cap: %.0f MB | %.2f× the cap | under 1×: %s |\n",
		measure, used.bytes/1e6, used.seconds, most/1e6, used.bytes/most, held(used.bytes < most))
}

func held(yes bool) string {
	if yes {
		return "holds"
	}
	return "**missed**"
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
