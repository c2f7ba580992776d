package calibration

import (
	"fmt"
	"strings"
)

func (r *CalibrationReport) success() string {
	c := r.Calibration
	return c.Promise() + fmt.Sprintf(" A yes must be %.6g%% sure, and a no %.6g%%. That decides %d of those answers, "+
		"where their runs decided %d. New runs with this model and prompt use it.",
		100*c.Thresholds.Good, 100*c.Thresholds.Bad, r.Decided, r.DecidedBefore) + r.leftOut()
}

// shortfall takes the errors that even the strictest thresholds make.
func (r *CalibrationReport) shortfall(falseGoods, falseBads int) string {
	var wanted []string
	if r.MoreBad > 0 {
		wanted = append(wanted, fmt.Sprintf("%d more labelled bad", r.MoreBad))
	}
	if r.MoreGood > 0 {
		wanted = append(wanted, fmt.Sprintf("%d more labelled good", r.MoreGood))
	}
	words := fmt.Sprintf("Too few labels to calibrate: of the answers that count, %d are labelled bad and %d good. "+
		"It takes at least %s, or a wider bound.", r.LabelledBad, r.LabelledGood, strings.Join(wanted, " and "))
	if errors := falseGoods + falseBads; errors > 0 {
		words += fmt.Sprintf(" The model is all but certain and wrong on %d, so another model may need fewer.", errors)
	}
	if len(r.Next) == 0 {
		words += " These runs have no more to review: add another."
	}
	return words + r.leftOut()
}

func (r *CalibrationReport) leftOut() string {
	if r.LeftOut == 0 {
		return ""
	}
	return fmt.Sprintf(" Labels outside the random sample (%d) count once your reviews of it reach them.", r.LeftOut)
}
