"""A room, as it is told to one caller."""

from ttt_service import answers
from ttt_service.rooms import words
from ttt_service.rooms.referee import GameResult, Room
from ttt_shared import Mark
from ttt_shared.wire.rooms import Ending, RoomGame, RoomGames, RoomPlayer, RoomPlayers, RoomReply


def room_reply(room: Room, you: Mark | None, now: int) -> RoomReply:
    players = {
        mark: RoomPlayer(
            name=seat.name,
            wins=seat.wins,
            wants_rematch=seat.wants_rematch,
            time_left_ms=room.time_left_ms(mark, now),
            present=seat.is_present,
            offers_draw=seat.offers_draw,
            may_offer_draw=room.may_offer_draw(mark),
        )
        for mark, seat in room.seats.items()
    }
    result, terms = room.result, words.terms_of(room.shape, room.rules, room.clock)
    return RoomReply(
        **answers.position_fields(room.position),
        code=room.code,
        version=room.version,
        phase=room.phase,
        moves=list(room.moves),
        first=room.first,
        you=you,
        resigned=room.resigned,
        draws=room.draws,
        players=RoomPlayers(players.get(Mark.X), players.get(Mark.O)),
        clock=room.clock,
        clock_runs_for=room.clock_runs_for,
        won_by=result.won_by if result else None,
        ended_by=result.ended_by if result else None,
        ending=_ending(room, result, you) if result else None,
        terms=terms,
        invitation=words.invitation(room.seats[Mark.X].name, terms),
    )


def games_reply(room: Room, you: Mark | None) -> RoomGames:
    games = [
        RoomGame(
            number=number,
            first=game.first,
            moves=list(game.moves),
            won_by=game.result.won_by,
            ended_by=game.result.ended_by,
            ending=_ending(room, game.result, you),
        )
        for number, game in room.finished_games.items()
    ]
    return RoomGames(games)


def _ending(room: Room, result: GameResult, you: Mark | None) -> Ending:
    names = {mark: seat.name or mark for mark, seat in room.seats.items()}
    return words.ending(result.won_by, result.ended_by, room.shape.k, names, you)
