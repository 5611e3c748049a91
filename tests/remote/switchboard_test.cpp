#include "remote/switchboard.h"

#include <boost/asio/ip/tcp.hpp>
#include <gmock/gmock.h>

namespace sandtable {
namespace {

TEST(Switchboard, AClientIsDroppedOnceTooMuchOfItsWaitsToBeTaken) {
    Diagnostics diagnostics;
    const std::unique_ptr<Switchboard> board = Switchboard::open("127.0.0.1", 0, diagnostics);
    ASSERT_TRUE(board) << toString(diagnostics);
    boost::asio::ip::tcp::iostream client("127.0.0.1", std::to_string(board->port()));
    client.expires_after(std::chrono::minutes(1));
    constexpr std::size_t fitting = 16;
    const std::string filling((maxBacklogBytes / fitting) - 2000, 'x');
    for (std::size_t i = 0; i <= fitting; ++i) {
        client << R"({"id": ")" << filling << "\"}\n" << std::flush;
    }
    std::string answer;
    std::getline(client, answer);
    EXPECT_THAT(answer, testing::HasSubstr("too much was sent before the run could take it"));
    // The connection closes only after its end has been delivered.
    EXPECT_FALSE(std::getline(client, answer));
    const std::vector<Switchboard::Arrival> arrivals = board->take({});
    ASSERT_EQ(arrivals.size(), fitting + 1);
    EXPECT_TRUE(arrivals.back().message.isNull());
}

} // namespace
} // namespace sandtable
