package api

import (
	"context"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/assay-eval/assay/engine/export"
	"github.com/assay-eval/assay/server/internal/chat"
)

// MessageList is a page of messages.
type MessageList struct {
	Messages []chat.Entry `json:"messages"`
	Total    int          `json:"total"`
}

// MonitorFilter picks messages.
type MonitorFilter struct {
	AgentPath
	Since  time.Time `query:"since" doc:"From this time on, as in 2026-03-01T00:00:00Z"`
	Until  time.Time `query:"until" doc:"Before this time"`
	User   string    `query:"user"`
	Status string    `query:"status" enum:"asking,answered,asked_back,failed,unusable,unavailable,cancelled"`
	Rating string    `query:"rating" enum:"yes,fix,none"`
	Review string    `query:"review" enum:"open,confirmed,corrected,none"`
}

func (f MonitorFilter) filter() chat.Filter {
	return chat.Filter{
		Agent: f.Agent, Since: f.Since, Until: f.Until, User: f.User, Status: f.Status, Rating: f.Rating, Review: f.Review,
	}
}

func (s *server) monitor(ctx context.Context, in *struct {
	MonitorFilter
	Paging
}) (*body[MessageList], error) {
	found, total, err := chat.Monitor(ctx, s.workspace, in.filter(), in.page())
	return reply(MessageList{found, total}, err)
}

func (s *server) exportMonitor(ctx context.Context, in *struct {
	MonitorFilter
	FileFormat
}) (*huma.StreamResponse, error) {
	return s.download("messages", in.FileFormat, func(target export.Target) (*export.Report, error) {
		return chat.Export(ctx, s.workspace, in.filter(), target)
	})
}

func (s *server) weeklySummary(ctx context.Context, in *struct {
	AgentPath
	Weeks int `query:"weeks" minimum:"1" maximum:"53" default:"2"`
}) (*body[*chat.Usage], error) {
	return reply(chat.Summarise(ctx, s.workspace, in.Agent, in.Weeks, time.Now()))
}
