package engine

import (
	"context"
	"strings"

	"github.com/assay-eval/assay/engine/analysis"
	"github.com/assay-eval/assay/engine/internal/sqltext"
)

// clockMacros hide DuckDB's clock functions for one session. Its keywords, such as current_date,
// and its own macros, such as ago, call these, and so does every dialect's translation.
const clockMacros = `
	CREATE TEMP MACRO now() AS $instant;
	CREATE TEMP MACRO get_current_timestamp() AS now();
	CREATE TEMP MACRO transaction_timestamp() AS now();
	CREATE TEMP MACRO current_localtimestamp() AS now()::TIMESTAMP;
	CREATE TEMP MACRO current_localtime() AS now()::TIMESTAMP::TIME;
	CREATE TEMP MACRO get_current_time() AS now()::TIMETZ;
	CREATE TEMP MACRO "current_date"() AS now()::DATE;
	CREATE TEMP MACRO today() AS now()::DATE;
	CREATE TEMP MACRO age(since) AS system.main.age(today()::TIMESTAMP, since), (a, b) AS system.main.age(a, b)`

// stopClock makes every clock function give the session's instant, once some DuckDB SQL may read one.
func (s *Session) stopClock(ctx context.Context, sql string) error {
	if *s.clockStopped || !analysis.MentionsClock(sql) {
		return nil
	}
	instant, err := s.workspace.Instant(s.settings.AsOf)
	if err != nil {
		return err
	}
	constant := "TIMESTAMPTZ " + sqltext.QuoteValue(instant.UTC().Format("2006-01-02 15:04:05.999999+00"))
	_, err = s.Trusted(ctx, strings.Replace(clockMacros, "$instant", constant, 1))
	*s.clockStopped = err == nil
	return err
}
