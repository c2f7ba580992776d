// Command resample says how often calibration keeps its bound on the recorded odds of a run with labels.
// It is the Go part of the measurement calibration.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/benchmarks/calibration"
)

const samples = 1000

func main() {
	bound := flag.Float64("max-false-good", 0.03, "the share of the bad answers that may pass")
	size := flag.Int("size", 300, "labels in each sample")
	seed := flag.Uint64("seed", 1, "of the samples")
	flag.Parse()
	if *size < 1 || !(*bound >= 0.001 && *bound < 1) {
		log.Fatal("give a size of 1 or more, and a bound from 0.001 to 0.99")
	}
	answers, err := labelledAnswers(flag.Arg(0))
	if err != nil {
		log.Fatal(err)
	}
	trial := calibration.Resample(answers, *bound, samples, *size, *seed)
	fmt.Printf("Of %d samples of %d from %d labelled answers, %d gave a threshold.\n",
		samples, *size, len(answers), trial.Calibrated)
	fmt.Printf("%d of those kept the bound of %g, and they pass %.0f%% of the good answers on average.\n",
		trial.Kept, *bound, 100*trial.Passed)
}

func labelledAnswers(path string) (answers []calibration.Answer, err error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var run benchmarks.Run
	if err := json.Unmarshal(text, &run); err != nil {
		return nil, fmt.Errorf("%s is not what assay export RUN -o FILE.json writes: %w", path, err)
	}
	for _, result := range run.Results {
		answer, judged := calibration.AnswerOf(result.Grade, result.Graded, result.Label)
		if judged && answer.Label != "" {
			answers = append(answers, answer)
		}
	}
	if answers == nil {
		return nil, fmt.Errorf("%s has no labelled answer that a model judged: run a file with labels in agent mode", path)
	}
	return answers, nil
}
