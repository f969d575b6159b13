-- Table 4. One row per game, upcard, two-card hand and legal option, with the best one marked.
-- Hitting and standing are one option, under the name of the better.
-- A split resplits whenever the rules allow, so the value of one split is set beside it.
with options as (
    select
        game,
        upcard,
        hand,
        best,
        unnest([
            best_action(ev_stand, ev_hit, null, null, null), 'double', 'split', 'surrender'
        ]) as choice,
        unnest([greatest(ev_stand, ev_hit), ev_double, ev_split, ev_surrender]) as ev
    from hand_values
    inner join thorp_games using (game)
    where cards = 2
)

select
    options.game,
    options.upcard,
    options.hand,
    options.choice as action,
    options.ev,
    options.choice = options.best as is_best,
    if(options.choice = 'split', once.ev_split, null) as ev_split_once
from options
left join thorp_single_splits as once using (game, upcard, hand)
where options.ev is not null
