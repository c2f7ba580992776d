package page_test

import "testing"

func TestReviewASampleAndCalibrate(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	file := "question,expected_answer,actual_answer,label\nWhich drink?,Chai,It is tea.,\n"
	for _, drink := range []string{"Latte", "Mocha", "Cocoa"} {
		file += "Best?," + drink + ",It is tea.,bad\n"
		file += "Worst?," + drink + ",It is " + drink + ".,good\n"
	}
	s.call("POST /runs/import?filename=answers.csv", file+"Which size?,Tall,It is Tall.,good\n")
	s.while("running", "/runs/1")
	b := s.open("/runs/1")
	b.sees("The judge is not calibrated")
	b.click("Review a random sample")
	b.sees("1 of 1", "Which drink?")
	b.audit("sample")
	b.press("b")
	b.click("See the score", "Calibrate the judge", "Calibrate")
	b.sees("at least 72 more labelled bad")
	b.fill("Bad answers that may pass, in %", "50")
	b.fill("Good answers that may fail, in %", "50")
	b.click("Calibrate")
	b.sees("The judge is calibrated on 8 labels")
	b.audit("calibrate")
	s.call("POST /runs/1/regrade", "{}")
	b.visit("/runs/2")
	b.sees("it passes at most 50% of bad answers")
}
