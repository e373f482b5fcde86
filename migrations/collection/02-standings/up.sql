-- Mention tables have a new layout. They are derived, so each day is analysed again when needed.
DELETE FROM segment_scores;
DELETE FROM batches;
DELETE FROM analyses;
