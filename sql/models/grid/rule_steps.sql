-- One row per game of the grid and change of one rule from its base: the change in ev.
-- A set of tokens identifies a game; the empty token stands for a rule that is absent.
with token_sets as (
    select
        game,
        decks,
        ev,
        list_sort(string_split(game, ' ')) as tokens
    from grid_games
),

departures as (
    select
        games.game,
        games.decks,
        games.ev,
        changes.*,
        count(*) over (partition by games.game) as departures,
        list_sort(list_filter(
            list_append(games.tokens, changes.base_token),
            lambda kept: kept not in (changes.token, '')
        )) as base_tokens
    from token_sets as games
    inner join rule_changes as changes on list_contains(games.tokens, changes.token)
)

select
    departures.* exclude (ev, base_tokens),
    base.game as base_game,
    departures.ev - base.ev as effect
from departures
inner join token_sets as base on departures.base_tokens = base.tokens
